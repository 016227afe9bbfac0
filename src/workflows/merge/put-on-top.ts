import { fallbackIdentity } from '../../git/identity.ts';
import { mergeCommits } from '../../git/merge-commits.ts';
import { type RawPath, toRaw } from '../../git/raw-path.ts';
import { isAncestor, treeOf } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import type { WaitingBranch } from './waiting-branches.ts';

type OnTop =
  | { kind: 'commit'; commit: string }
  | { kind: 'conflict'; paths: RawPath[] }
  | { kind: 'unrelated' }
  | { kind: 'held' };

/** Makes the commit that holds a branch's change on top of `head`. No ref and no file is touched. */
export function putOnTop(worktree: Worktree, head: string, source: WaitingBranch): OnTop {
  const { branch, tip, start, task } = source;
  const fork = worktree.ask(['merge-base', head, tip]);
  // A person who has merged the current branch into this one has chosen its history, and settled its conflicts.
  const isAsItStarted =
    isAncestor(worktree, start, tip) && (fork === null || isAncestor(worktree, fork, start));
  // After an amend, or on another branch, a merge would bring along commits that are no part of the change.
  const isTransplant = isAsItStarted && fork !== start;
  const base = isTransplant ? start : fork;
  if (base === null) return { kind: 'unrelated' };

  const { tree, conflicts } =
    base === head
      ? { tree: treeOf(worktree, tip), conflicts: [] }
      : mergeCommits(worktree, { base, ours: head, theirs: tip, theirName: branch });
  if (conflicts.length > 0) return { kind: 'conflict', paths: conflicts };
  if (tree === treeOf(worktree, head)) return { kind: 'held' };
  if (base === head) return { kind: 'commit', commit: tip };

  const title = `Merge branch '${branch}'`;
  const message = isTransplant ? (task ?? title) : `${title}\n\n${task ?? ''}`;
  const parents = isTransplant ? [head] : [head, tip];
  // Unlike `git commit`, `commit-tree` does not read this setting.
  const isSigned = worktree.ask(['config', '--type=bool', 'commit.gpgSign']) === 'true';
  const commit = worktree.run(
    ['commit-tree', ...(isSigned ? ['-S'] : []), ...parents.flatMap((parent) => ['-p', parent]), tree],
    { input: toRaw(`${message.trim()}\n`), env: fallbackIdentity(worktree.root) },
  );
  return { kind: 'commit', commit };
}
