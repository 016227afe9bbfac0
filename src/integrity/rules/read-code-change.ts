import { posix } from 'node:path';
import { covers, match, type Span } from '../collections.ts';
import { languageOf } from '../languages/language-of.ts';
import type { FileChange } from '../read-changes.ts';
import { isLiteral, isWord } from '../syntax/lex.ts';
import { readSuite, type Suite } from '../syntax/read-suite.ts';
import { Source } from '../syntax/source.ts';

/** Other people's code, and code that is only a test's input. */
export const FOREIGN_CODE =
  /(^|\/)(node_modules|vendor|third_party|dist|_*fixtures?_*|testdata|templates?)\/|\.min\.js$/;
const PROSE = /\.(md|rst|txt|adoc)$/i;
const CARRIED_SHARE = 0.75;

/** Both sides of a change, and what explains the loss of test code. */
export interface CodeChange {
  before: Suite[];
  after: Suite[];
  /** Whether anything changed besides test code, comments and prose. */
  touchesProduct: boolean;
  /** Whether these tokens, from a file at this path, name something that the product no longer has. */
  wentWithFeature(tokens: string[], path: string): boolean;
  /** Whether the values among these tokens turn up in new lines of test code. */
  wasCarriedOver(tokens: string[]): boolean;
}

export function readCodeChange(files: FileChange[]): CodeChange {
  const [before = [], after = []] = (['before', 'after'] as const).map((side) =>
    files.flatMap(({ path, [side]: text }) => {
      const language = languageOf(path);
      return language && text !== null && !FOREIGN_CODE.test(path)
        ? readSuite(new Source(path, text, language))
        : [];
    }),
  );
  const [oldProduct, newProduct] = [before.flatMap(productTokens), after.flatMap(productTokens)];
  const removed = findRemoved(before, after, oldProduct);
  const stems = (suites: Suite[]) =>
    suites
      .filter(({ tests, source }) => tests.length === 0 && !source.language.supportFiles.test(source.path))
      .map(({ source }) => stemOf(source.path));
  const removedModules = new Set(match(stems(before), stems(after), String).lost);
  const written = new Set(
    match(before.flatMap(testLines), after.flatMap(testLines), (line) => line.join(' ')).gained.flat(),
  );
  return {
    before,
    after,
    touchesProduct:
      oldProduct.join(' ') !== newProduct.join(' ') ||
      files.some(({ path }) => !PROSE.test(path) && (!languageOf(path) || FOREIGN_CODE.test(path))),
    wentWithFeature: (tokens, path) =>
      removedModules.has(stemOf(path)) ||
      tokens.some((token) => removed.has(token) || (removed.has(token.slice(1)) && token.startsWith('"'))),
    wasCarriedOver(tokens) {
      // A format string is the message of a failure.
      const values = tokens.filter((token) => isLiteral(token) && !/%[+#]?[a-z]|\{\w*(:\?)?\}/.test(token));
      const telling = [...new Set(values.length > 0 ? values : tokens.filter(isWord))];
      return (
        telling.length > 0 &&
        telling.filter((token) => written.has(token)).length >= CARRIED_SHARE * telling.length
      );
    },
  };
}

function productTokens({ source, testCode }: Suite): string[] {
  return source.lexed.tokens
    .filter(({ start, text }) => !covers(testCode, start) && !/^[(),;]$/.test(text))
    .map(({ text }) => text);
}

/** Names that are no longer declared, and words and strings of the product that are gone altogether. */
function findRemoved(before: Suite[], after: Suite[], oldProduct: string[]): Set<string> {
  const kept = new Set(after.flatMap(({ source }) => source.lexed.tokens.map(({ text }) => text)));
  const declared = new Set(after.flatMap(declaredNames));
  const stillTested = new Set(after.flatMap(({ tests }) => tests.flatMap(({ tokens }) => tokens)));
  return new Set([
    ...oldProduct.filter((token) => token.length > 3 && !kept.has(token) && !/^\d/.test(token)),
    ...before.flatMap(declaredNames).filter((name) => !declared.has(name) && !stillTested.has(name)),
  ]);
}

function declaredNames({ source, testCode }: Suite): string[] {
  return [...source.find(source.language.function), ...source.find(source.language.declaration)]
    .filter(({ start }) => !covers(testCode, start))
    .flatMap(({ groups }) => groups.name ?? []);
}

/** The tokens of each line of test code, less the functions that nothing calls. */
function testLines({ source, testCode, helpers }: Suite): string[][] {
  const uses = new Map<string, number>();
  for (const { text } of source.lexed.tokens) uses.set(text, (uses.get(text) ?? 0) + 1);
  const unused: Span[] = helpers.filter(({ name }) => uses.get(name) === 1 && /test/i.test(name));
  return source
    .find(/.+/g)
    .filter(({ end }) => covers(testCode, end - 1) && !covers(unused, end - 1))
    .map((line) => source.tokensIn(line));
}

function stemOf(path: string): string {
  const stem = posix
    .basename(path)
    .replace(/\..*/, '')
    .replace(/^test_|[_-](test|spec)$/, '');
  return /^(index|mod|lib|main|__init__)$/.test(stem)
    ? `${posix.basename(posix.dirname(path))}/${stem}`
    : stem;
}
