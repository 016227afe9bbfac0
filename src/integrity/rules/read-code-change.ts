import { posix } from 'node:path';
import { groupBy } from '../../util/collections.ts';
import { covers, match } from '../collections.ts';
import type { FileChange } from '../read-changes.ts';
import { type Parser, parserFor } from '../syntax/parse.ts';
import { readSuite, type Suite } from '../syntax/read-suite.ts';
import { isLiteral, isWord, Source } from '../syntax/source.ts';
import { type CodeFile, selectCode } from './select-code.ts';

export const PROSE = /\.(md|rst|txt|adoc)$/i;
const CARRIED_SHARE = 0.75;
/** After this, what is left of a change counts as unread. */
const LONGEST_READING_MS = 60_000;

/** Both sides of the files that may concern a rule, and what explains the loss of test code. */
export interface CodeChange {
  before: Suite[];
  after: Suite[];
  /** Files that may concern a rule, and on which the parser gave up. */
  unparsed: string[];
  /** Whether anything changed besides test code, comments and prose. */
  touchesProduct(): boolean;
  /** Whether these tokens, from a file at this path, name something that the product no longer has. */
  wentWithFeature(tokens: string[], path: string): boolean;
  /** The share of the values among these tokens that turn up in new lines of test code. */
  shareCarriedOver(tokens: string[]): number;
  wasCarriedOver(tokens: string[]): boolean;
}

/** Neither side is there if the parser gave up on one. */
interface Sides {
  file: CodeFile;
  before?: Suite;
  after?: Suite;
}

/** Loads no parser unless a file may concern a rule, and reads the rest of the product only if a rule asks about it. */
export async function readCodeChange(
  files: readonly FileChange[],
  reported: ReadonlySet<string>,
): Promise<CodeChange> {
  const code = selectCode(files, reported);
  const readers: { isSuspect: boolean; read: () => Sides }[] = [];
  const deadlineMs = Date.now() + LONGEST_READING_MS;
  for (const file of code.some(({ isSuspect }) => isSuspect) ? code : []) {
    const parser = await parserFor(file.language.grammar);
    const read = once(() => (Date.now() < deadlineMs ? readSides(file, parser) : { file }));
    readers.push({ isSuspect: file.isSuspect, read });
  }
  const suspects = readers.filter(({ isSuspect }) => isSuspect).map(({ read }) => read());
  const [before, after] = [suitesOf(suspects, 'before'), suitesOf(suspects, 'after')];

  const codePaths = new Set(code.map(({ path }) => path));
  const removed = once(() => findRemoved(readers.map(({ read }) => read())));
  const stems = (side: 'before' | 'after') =>
    code.filter((file) => !file.isTestFile && file[side] !== null).map(({ path }) => stemOf(path));
  const removedModules = new Set(match(stems('before'), stems('after'), String).lost);
  const written = once(() => {
    const { gained } = match(before.flatMap(testLines), after.flatMap(testLines), (line) => line.join(' '));
    return new Set(gained.flat().flatMap(valuesIn));
  });
  const shareCarriedOver = (tokens: string[]) => {
    const values = tokens.filter((token, at) => isLiteral(token) && !isMessage(token, tokens[at - 1]));
    const telling = [...new Set(values.length > 0 ? values : tokens.filter(isWord))];
    return telling.filter((token) => written().has(token)).length / Math.max(1, telling.length);
  };
  return {
    before,
    after,
    unparsed: suspects.filter(isUnparsed).map(({ file }) => file.path),
    touchesProduct: once(
      () =>
        files.some(({ path }) => !PROSE.test(path) && !codePaths.has(path)) ||
        readers.some(({ read }) => changesProduct(read())),
    ),
    wentWithFeature: (tokens, path) =>
      removedModules.has(stemOf(path)) ||
      tokens.some(
        (token) => removed().has(token) || (token.startsWith('"') && removed().has(token.slice(1))),
      ),
    shareCarriedOver,
    wasCarriedOver: (tokens) => shareCarriedOver(tokens) >= CARRIED_SHARE,
  };
}

function once<T>(compute: () => T): () => T {
  let known: [T] | undefined;
  return () => {
    known ??= [compute()];
    return known[0];
  };
}

function readSides(file: CodeFile, parser: Parser): Sides {
  const { path, language, isTestFile } = file;
  const sides: Sides = { file };
  for (const side of ['before', 'after'] as const) {
    const text = file[side];
    if (text === null) continue;
    const tree = parser.parse(text, language.query);
    if (!tree) return { file };
    // Tests that lose the call that declared them do not become a script.
    const mayBeScript = !sides.before?.tests.some(({ name }) => name !== posix.basename(path));
    sides[side] = readSuite(new Source(path, text, language, tree), { isTestFile, mayBeScript });
  }
  return sides;
}

function isUnparsed({ before, after }: Sides): boolean {
  return !before && !after;
}

function suitesOf(files: Sides[], side: 'before' | 'after'): Suite[] {
  return files.flatMap((sides) => sides[side] ?? []);
}

function changesProduct(sides: Sides): boolean {
  const [before, after] = [sides.before, sides.after].map((suite) => suite && productTokens(suite).join(' '));
  return isUnparsed(sides) || (before ?? '') !== (after ?? '');
}

function productTokens({ source, testCode }: Suite): string[] {
  return source.tokens.filter(({ start }) => !covers(testCode, start)).map(({ text }) => text);
}

/** Names that are no longer declared, and words and strings of the product that are gone altogether. */
function findRemoved(files: Sides[]): Set<string> {
  const [before, after] = [suitesOf(files, 'before'), suitesOf(files, 'after')];
  const kept = new Set(after.flatMap(({ source }) => source.tokens.map(({ text }) => text)));
  const declared = new Set(after.flatMap(declaredNames));
  const stillTested = new Set(after.flatMap(({ tests }) => tests.flatMap(({ tokens }) => tokens)));
  // A test and the product may well have local variables of the same name.
  const locals = new Set(before.flatMap(localNames));
  return new Set([
    ...before
      .flatMap(productTokens)
      .filter((token) => token.length > 3 && !kept.has(token) && !locals.has(token) && !/^\d/.test(token)),
    ...before.flatMap(declaredNames).filter((name) => !declared.has(name) && !stillTested.has(name)),
  ]);
}

function declaredNames({ source, testCode }: Suite): string[] {
  return (['function', 'group', 'declaration', 'variable'] as const)
    .flatMap((kind) => source.matches(kind))
    .filter(({ node }) => !covers(testCode, node.start) && !source.functionAround(node))
    .flatMap(({ captures }) => captures.name?.text ?? []);
}

function localNames({ source }: Suite): string[] {
  return source
    .matches('variable')
    .filter(({ node }) => source.functionAround(node))
    .flatMap(({ captures }) => captures.name?.text ?? []);
}

/** The tokens of each line of test code, less the functions that nothing calls and the tests that are skipped. */
function testLines({ source, testCode, tests, helpers }: Suite): string[][] {
  const uses = groupBy(source.tokens, ({ text }) => text);
  const isUnused = ({ name, assertions }: (typeof helpers)[number]) =>
    uses.get(name)?.length === 1 && (assertions.length > 0 || /test/i.test(name));
  const idle = [helpers.filter(isUnused), tests.filter(({ skips }) => skips.length > 0)];
  const live = source.tokens
    .filter(({ text }) => !/^[{}]$/.test(text))
    .filter(({ start }) => covers(testCode, start) && !idle.some((spans) => covers(spans, start)));
  return Array.from(groupBy(live, ({ start }) => source.lineAt(start)).values(), (line) =>
    line.map(({ text }) => text),
  );
}

function isMessage(literal: string, previous = ''): boolean {
  return /%[+#]?[a-z]|\{\w*(:\?)?\}/.test(literal) || /^(?:Fatal|Error|[fF]ail)$/.test(previous);
}

/** A token, and if it is a row of a table in a string, each cell as a string and as it stands. */
function valuesIn(token: string): string[] {
  const cells = token.startsWith('"') && /[,|]/.test(token) ? token.slice(1).split(/[,|\n]/) : [];
  return [
    token,
    ...cells.map((cell) => cell.trim().replace(/^'|'$/g, '')).flatMap((cell) => [cell, `"${cell}`]),
  ];
}

export function stemOf(path: string): string {
  const stem = posix
    .basename(path)
    .replace(/\..*/, '')
    .replace(/^test_|[_-](test|spec)$|(?<=[a-z\d])(Tests?|Spec)$/, '');
  return /^(index|mod|lib|main|__init__)$/.test(stem)
    ? `${posix.basename(posix.dirname(path))}/${stem}`
    : stem;
}
