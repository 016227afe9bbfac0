import { posix } from 'node:path';
import { EFFECTS, type Language } from '../languages/language.ts';
import { languageOf } from '../languages/language-of.ts';
import { isTestCode, textAroundInlineChecks } from '../languages/test-files.ts';
import type { FileChange } from '../read-changes.ts';

const OTHERS_CODE = /(^|\/)(node_modules|vendor|third_party|dist|testdata)\/|\.min\.js$/;
/** Mostly input for tests or for a generator, but some projects keep real tests there. */
const SAMPLES = /(^|\/)(_*fixtures?_*|templates?)\//;
/** Other people's code, and code that is only a test's input. */
export const FOREIGN_CODE = new RegExp(`${OTHERS_CODE.source}|${SAMPLES.source}`);

/** A changed file of the project's own program code. */
export interface CodeFile extends FileChange {
  language: Language;
  /** All of it is tests or their support. */
  isTestFile: boolean;
  /** The change may concern a rule, as far as can be told without a parser. */
  isSuspect: boolean;
}

/** The files that the rules for code look at. Those that a report names hold tests, wherever they lie. */
export function selectCode(files: readonly FileChange[], reported: ReadonlySet<string>): CodeFile[] {
  return files.flatMap((file) => {
    const { path, before, after } = file;
    const language = languageOf(path);
    if (!language) return [];
    // What a file was counts, or the product could pass for tests by importing a framework.
    const text = before ?? after ?? '';
    const hasInlineChecks = textAroundInlineChecks(path, text) !== '';
    const isReported = reported.has(path) && !hasInlineChecks;
    const isRealTest =
      reported.size === 0 && !OTHERS_CODE.test(path) && isTestCode(posix.basename(path), text);
    if (FOREIGN_CODE.test(path) && !reported.has(path) && !isRealTest) return [];
    const isTestFile = isReported || isTestCode(path, text);
    const isSuspect =
      isTestFile || tellingText(path, before, language) !== tellingText(path, after, language);
    return { ...file, language, isTestFile, isSuspect };
  });
}

/** All of a product file that a rule could care about. */
function tellingText(path: string, text: string | null, language: Language): string {
  if (text === null) return '';
  const markers = language.markers.filter(({ rule }) => EFFECTS[rule].where !== 'tests');
  const patterns = [
    ...markers.map(({ pattern }) => pattern),
    ...markers.flatMap(({ unless }) => (unless ? new RegExp(unless, 'g') : [])),
    language.testModule,
    language.strictMode,
    language.lineSuppression,
  ];
  // What comes before a match on its line tells whether it is commented out.
  const found = patterns
    .flatMap((pattern) => (pattern ? [...text.matchAll(pattern)] : []))
    .map(({ 0: match, index }) => `${/\/\/|#|\/\*/.test(lineBefore(text, index))} ${match}`);
  return textAroundInlineChecks(path, text) + found.join('\n');
}

function lineBefore(text: string, offset: number): string {
  const near = text.slice(Math.max(0, offset - 200), offset);
  return near.slice(near.lastIndexOf('\n') + 1);
}
