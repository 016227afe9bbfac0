import { mayHoldInlineChecks } from '../integrity/languages/test-files.ts';
import { findInlineChecks } from '../integrity/syntax/find-inline-checks.ts';

/** Each of these runs from a test's first line to at least its last. */
const INLINE_TEXT = [
  /#\[(?:cfg\(.{0,80}\btest\b|(?:\w+::)?\w*(?:test|quickcheck))[\s\S]*|\bimport\.meta\.vitest[\s\S]*/,
  /^[ \t]*\/\/[/!][ \t]*```.*\n(?:[ \t]*\/\/[/!].*\n)*/,
  /\/\*[*!](?:(?!\*\/)[\s\S])*/,
  />>> .*(?:\n(?![ \t]*(?:$|"{3}|'{3})).*)*(?:\n\s*>>> .*(?:\n(?![ \t]*(?:$|"{3}|'{3})).*)*)*/,
];
const ANY_INLINE_TEXT = new RegExp(INLINE_TEXT.map(({ source }) => source).join('|'), 'gm');

/** Whether a change to a product file may touch the tests within it. Most do not, and this tells so without a parser. */
export function mayEditInlineChecks(path: string, before: string, after: string): boolean {
  if (!mayHoldInlineChecks(path, before) && !mayHoldInlineChecks(path, after)) return false;
  return `${before.match(ANY_INLINE_TEXT)}` !== `${after.match(ANY_INLINE_TEXT)}`;
}

/**
 * One version of a file, with the inline checks of another. A check that only the first has stays, and a doctest that
 * only the second has is left out, since nothing shows where it would stand.
 */
export async function withInlineChecksOf(
  path: string,
  checksText: string,
  productText: string,
): Promise<string> {
  const theirs = await findInlineChecks(path, checksText);
  const unplaced = new Map(theirs.map(({ key, start, end }) => [key, checksText.slice(start, end)]));
  let [text, copiedTo] = ['', 0];
  for (const { key, start, end } of await findInlineChecks(path, productText)) {
    text += productText.slice(copiedTo, start) + (unplaced.get(key) ?? productText.slice(start, end));
    unplaced.delete(key);
    copiedTo = end;
  }
  const items = [...unplaced].filter(([key]) => !/\bdoc of |\//.test(key)).map(([, item]) => `\n${item}\n`);
  return text + productText.slice(copiedTo) + items.join('');
}
