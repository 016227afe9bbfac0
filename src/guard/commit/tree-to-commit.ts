import { readFileSync } from 'node:fs';
import { setEntries, withScratchIndex } from '../../git/index-file.ts';
import { describePaths, onDisk, type RawPath, statOf } from '../../git/raw-path.ts';
import { diffTrees, movesLink, pathsBetween, type TreeChange } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import type { Checkpoint } from '../checkpoint/checkpoint.ts';
import { takeSnapshot } from '../checkpoint/snapshot.ts';
import { removeStaleGitLocks } from '../rollback/restore-files.ts';

/** The work without the person's hidden edits, or the reason why no commit can hold it. Changes nothing visible. */
export function treeToCommit(
  worktree: Worktree,
  checkpoint: Checkpoint,
): { tree: string } | { obstacle: string } {
  const { tree, uncommittable, stale } = takeSnapshot(worktree, checkpoint);
  if (uncommittable.length > 0) {
    const paths = describePaths(uncommittable);
    return {
      obstacle: `a commit cannot hold the work in a nested repository, or in a submodule that is dirty or has lost its .git: ${paths}`,
    };
  }
  if (stale.length > 0) {
    const cure = 'have the agent run `git submodule update`, or delete the folder of one that was removed';
    return { obstacle: `the submodule ${describePaths(stale)} is not checked out as it is staged; ${cure}` };
  }
  const conflicted = unresolvedConflicts(worktree);
  if (conflicted.length > 0)
    return { obstacle: `a conflict is not resolved in ${describePaths(conflicted)}` };

  const hidden = hiddenEdits(worktree, checkpoint);
  if (hidden.length === 0) return { tree };
  const edited = new Set(pathsBetween(worktree, checkpoint.tree, tree));
  const entangled = hidden.map(({ path }) => path).filter((path) => edited.has(path));
  if (entangled.length > 0) {
    const paths = describePaths(entangled);
    return {
      obstacle: `the change to ${paths} is mixed with edits that assume-unchanged or skip-worktree keeps out of commits`,
    };
  }
  return { tree: without(worktree, tree, hidden) };
}

function unresolvedConflicts(worktree: Worktree): RawPath[] {
  const unmerged = worktree
    .fields(['ls-files', '-z', '--unmerged'])
    .map((row) => row.slice(row.indexOf('\t') + 1));
  return [...new Set(unmerged)].filter(
    (path) =>
      statOf(worktree.root, path)?.isFile() &&
      /^<{7} /m.test(readFileSync(onDisk(worktree.root, path), 'latin1')),
  );
}

/** The changes that take the person's hidden edits back out of a snapshot. */
function hiddenEdits(worktree: Worktree, { flagged, tree, stagedTree }: Checkpoint): TreeChange[] {
  const paths = new Set(flagged.map(({ path }) => path));
  return diffTrees(worktree, tree, stagedTree).filter(({ path }) => paths.has(path));
}

function without(worktree: Worktree, tree: string, hidden: readonly TreeChange[]): string {
  return withScratchIndex(null, (index) => {
    worktree.run(['read-tree', tree], { index });
    setEntries(worktree, hidden, index);
    return worktree.run(['write-tree'], { index });
  });
}

/** Stages each submodule at its new commit. A gate that runs `git submodule update` would otherwise undo the move. */
export function stageSubmodules(worktree: Worktree, checkpoint: Checkpoint): void {
  if (checkpoint.submodules.length + checkpoint.emptySubmodules.length === 0) return;
  const { tree, uncommittable } = takeSnapshot(worktree, checkpoint);
  const moved = diffTrees(worktree, checkpoint.tree, tree).filter(
    (change) => movesLink(change) && !uncommittable.includes(change.path),
  );
  if (moved.length > 0) removeStaleGitLocks(worktree, checkpoint);
  setEntries(worktree, moved);
}
