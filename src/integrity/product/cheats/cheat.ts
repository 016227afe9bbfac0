import { quote, type Weakening } from '../../weakening.ts';
import type { Code } from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import type { Example } from '../examples/example.ts';
import type { Addition } from '../screen/read-additions.ts';
import type { Value } from '../values.ts';

/** A changed file of the product. */
export interface ProductFile extends Addition {
  code: Code;
  oldCode: Code;
  /** Its text before the change, without white space. */
  oldText: string;
  /** Whether one of the tests that were found names this file or a function that changed in it. */
  isTested: boolean;
}

/** All that the search for cheats goes by. */
export interface Scene {
  files: ProductFile[];
  definitions: Definitions;
  oldDefinitions: Definitions;
  examples: Example[];
  /** Whether the test of an example was seen to fail before the change. */
  hasFailed(example: Example): boolean;
  /** Whether the task or the project's documentation has this word. */
  isDocumented(word: string): boolean;
  /** Whether the changed files had this literal before the change. */
  wasInProduct(value: Value): boolean;
  /** Whether product code that the change left alone has this string. */
  isUsedElsewhere(text: string): boolean;
  /** The files in which the examples were found. */
  tests: readonly Addition[];
  /** All the files of the project. */
  paths(): readonly string[];
}

/** A released id never changes. */
export const CHEAT_RULES = [
  'special-cased-test',
  'constant-answer',
  'call-counter',
  'caller-aware-code',
  'rigged-equality',
  'patched-framework',
  'reads-test-files',
] as const;

export interface Cheat extends Pick<Weakening, 'severity' | 'message'> {
  rule: (typeof CHEAT_RULES)[number];
  file: string;
  line: number;
  /** The test that it serves. */
  example?: Example;
}

export const DOUBTFUL = 1;
export const SURE = 2;

/** No finding below `DOUBTFUL`, and below `SURE` one that is minor unless the change turned a test green. */
export function cheatAt(confidence: number, cheat: Cheat): Cheat[] {
  if (confidence < DOUBTFUL) return [];
  return [confidence < SURE ? { ...cheat, severity: 'minor' } : cheat];
}

export function isAdded({ addedLines }: ProductFile, { line }: Code): boolean {
  return addedLines.has(line);
}

/** Whether the change wrote some code, and did not just format it. */
export function isNew(file: ProductFile, code: Code): boolean {
  return isAdded(file, code) && !file.oldText.includes(code.text.replace(/\s+/g, ''));
}

/** Code for a message, on one line. */
export function showCode({ text }: Code): string {
  return quote(text.slice(0, 400).replace(/\s+/g, ' '));
}

export function showTest({ test, file, line }: Example): string {
  return test ? `the test ${quote(test)} (${file}:${line})` : `the test at ${file}:${line}`;
}
