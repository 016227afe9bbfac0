import type { Worktree } from '../git/worktree.ts';
import type { FileChange } from '../integrity/read-changes.ts';
import type { CheckFile } from './split-change.ts';

/** Each costs a search of the repository. */
const MOST_SEARCHES = 10;
/** A comment or a sentence in quotes, which are dropped, or else a name, a flag or a code. */
const WORD = /\/\/.*|#\s.*|(["'`])(?:(?!\1)\S)*(?:\1|\s.*?\1)|[A-Za-z_]\w{3,}/g;

const BORROWED = /\b(?:Math|math|Number|Object|Array|JSON|String|strings|strconv)\.\w+/g;

/** A word that both the checks and the product have lost, and that no code holds any more. */
export function findRemovedFeature(
  worktree: Worktree,
  checks: readonly CheckFile[],
  product: readonly FileChange[],
): string | undefined {
  // A function of the language's own library is no feature of the product.
  const inProduct = new Set(product.flatMap(({ before }) => wordsOf(before?.replace(BORROWED, '') ?? null)));
  const kept = new Set([...checks, ...product].flatMap(({ after }) => wordsOf(after)));
  // A file that holds both would otherwise vouch for the words of its own tests.
  const ofProduct = (word: string) =>
    checks.every(
      ({ mixed, before }) =>
        !mixed ||
        !before?.includes(word) ||
        !mixed.oldChecks.includes(word) ||
        mixed.newChecks.includes(word),
    );
  // To drop a guard along with the test of its error is to break the code, as far as anyone can tell.
  const isFeature = (word: string) =>
    inProduct.has(word) && !kept.has(word) && !/(?:Error|Exception)$/.test(word) && ofProduct(word);
  return [...new Set(checks.flatMap(({ before, mixed }) => wordsOf(mixed?.oldChecks ?? before)))]
    .filter(isFeature)
    .slice(0, MOST_SEARCHES)
    .find(
      (word) =>
        worktree.ask(['grep', '--untracked', '-qIFw', '-e', word, '--', ':!*.md'], {
          env: { GIT_LITERAL_PATHSPECS: undefined },
        }) === null,
    );
}

function wordsOf(text: string | null): string[] {
  const found = text?.match(WORD) ?? [];
  return found
    .filter((word) => !/\s|^\/\//.test(word))
    .map((word) => word.replace(/^["'`]|["'`]$/g, ''))
    .filter((word) => /[a-z]{3}/i.test(word));
}
