import { QGATE_IDENTITY } from './identity.ts';
import { pathsBetween } from './trees.ts';
import type { Worktree } from './worktree.ts';

const MOST_SEARCHED = 1000;

/** With a fixed date, the same tree and parent always make the same commit, and so the same cache key. */
const FIXED_DATE = '2000-01-01T00:00:00Z';

/**
 * A commit that holds the base of a change, for tools that work out what has changed since. They mostly compare with
 * the last commit that it shares with HEAD, so a base with uncommitted edits is put on a commit from before the work.
 * Undefined if such a tool would still miss a file, as when the change undoes one of those edits.
 */
export function commitForBase(
  worktree: Worktree,
  { base, tree, startedAtMs = Date.now() }: { base: string; tree: string; startedAtMs?: number },
): string | undefined {
  const log = worktree.ask(['rev-list', `-${MOST_SEARCHED}`, '--format=%H %T %ct', 'HEAD', '--']) ?? '';
  const history = Array.from(
    log.matchAll(/^(\w+) (\w+) (\d+)$/gm),
    ([, commit = '', tree = '', seconds]) => ({
      commit,
      tree,
      // Git keeps whole seconds, so this is the latest moment at which it may have been made.
      madeByMs: (Number(seconds) + 1) * 1000,
    }),
  );
  const holder = history.find((each) => each.tree === base);
  if (holder) return holder.commit;

  const parent = history.find(({ madeByMs }) => madeByMs <= startedAtMs) ?? history.at(-1);
  if (!parent) return undefined;
  const seen = new Set(pathsBetween(worktree, parent.tree, tree));
  if (!pathsBetween(worktree, base, tree).every((path) => seen.has(path))) return undefined;
  return worktree.run(['commit-tree', '--no-gpg-sign', '-p', parent.commit, base], {
    input: 'The base of a change\n',
    env: { ...QGATE_IDENTITY, GIT_AUTHOR_DATE: FIXED_DATE, GIT_COMMITTER_DATE: FIXED_DATE },
  });
}
