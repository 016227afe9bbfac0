import { findInlineChecks } from '../integrity/syntax/find-inline-checks.ts';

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
