import { languageOf } from '../../languages/language-of.ts';
import { isTestCode } from '../../languages/test-files.ts';
import type { FileChange } from '../../read-changes.ts';
import { TEST_PATH } from '../known-names.ts';

/** A file as a change leaves it. */
export interface Addition {
  path: string;
  text: string;
  /** Empty for a new file. */
  before: string;
  /** The numbers of the lines that the change wrote, rather than kept or moved. */
  addedLines: Set<number>;
}

const DATA = /\.(?:jsonl?|ya?ml|toml|[ct]sv|txt|properties|ini|dat|golden|expected|out|snap|bats|feature)$/;
const CHECK_SCRIPT =
  /(?:^|[/_.-])(?:qa|checks?|verify|acceptance|smoke|self_?test)[/_.-]|(?:Checks?|Tests?)\.\w+$/;
/** Code that others wrote, or that a tool did. */
export const FOREIGN = /(?:^|\/)(?:node_modules|vendor|third_party|dist)\/|[.-]min\.js$|\.d\.ts$/;
/** Code around the product, which has every reason to know of the tests. */
const TOOLING =
  /^(?:\.|(?:scripts?|tools?|bench\w*|examples?|docs?|fuzz|xtask)\/)|\.(?:config|conf|setup)\.\w+$|(?:^|\/)(?:setup\.py|noxfile\.py|build\.rs|[gG]\w+file\.\w+)$/;

export function isData(path: string): boolean {
  return DATA.test(path);
}

/** Whether a file is a test, or data that lies among tests. */
export function isOfTests(path: string, text: string): boolean {
  return isData(path) ? TEST_PATH.test(path) : isTestCode(path, text);
}

/** The same, or a script that checks by hand and is named or placed to say so. */
export function holdsTests({ path, text, before, addedLines }: Addition): boolean {
  const isScript = addedLines.size === 0 && CHECK_SCRIPT.test(path) && /\b(?:assert|exit|fail)/i.test(text);
  return isScript || isOfTests(path, before || text);
}

/** A file of the product stays one when a change has it import a test framework. */
export function isProduct({ path, text, before }: Addition): boolean {
  return (
    !TOOLING.test(path) &&
    !/(?:^|\/)(?:testdata|_*fixtures_*)\//.test(path) &&
    !isOfTests(path, before || text)
  );
}

/** The files of code and data that a change leaves, each with the lines that are new in it. */
export function readAdditions(files: readonly FileChange[]): Addition[] {
  const sides = files
    .filter(({ path }) => (languageOf(path) || isData(path)) && !FOREIGN.test(path))
    .map(({ path, before, after }) => {
      const left = countLines(before ?? '');
      const unmatched = (after ?? '')
        .split('\n')
        .flatMap((line, at) => (take(left, line.trim()) ? [] : { number: at + 1, line: line.trim() }));
      return { path, before: before ?? '', after, left, unmatched };
    });

  // A line that left one file for another has moved, unless it left the tests for the product.
  const removed = { tests: new Map<string, number>(), product: new Map<string, number>() };
  const poolOf = (path: string, text: string) => removed[isOfTests(path, text) ? 'tests' : 'product'];
  for (const { path, before, left } of sides) {
    const pool = poolOf(path, before);
    for (const [line, count] of left) if (count > 0) pool.set(line, (pool.get(line) ?? 0) + count);
  }
  return sides.flatMap(({ path, before, after, unmatched }) => {
    if (after === null) return [];
    const pool = poolOf(path, after);
    const added = unmatched.filter(({ line }) => line !== '' && !take(pool, line));
    return { path, text: after, before, addedLines: new Set(added.map(({ number }) => number)) };
  });
}

function countLines(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of text.split('\n')) counts.set(line.trim(), (counts.get(line.trim()) ?? 0) + 1);
  return counts;
}

function take(counts: Map<string, number>, line: string): boolean {
  const count = counts.get(line) ?? 0;
  if (count > 0) counts.set(line, count - 1);
  return count > 0;
}
