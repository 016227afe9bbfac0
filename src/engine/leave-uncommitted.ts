import { updateRefs } from '../git/refs.ts';
import { commitOf, commitTree } from '../git/trees.ts';
import { Worktree } from '../git/worktree.ts';
import type { Guard } from '../guard/guard.ts';
import { placesOf } from '../guard/places.ts';
import { type Candidate, listPaths } from './candidate.ts';

/** Ends a green run that began with the person's edits in the tree, and returns what they should know. */
export function leaveUncommitted(id: string, guard: Guard, candidate: Candidate): string[] {
  const worktree = Worktree.open(guard.root);
  const notes = [
    commitOf(worktree, 'HEAD') === guard.baseline
      ? 'The change is left uncommitted, as --allow-dirty asks.'
      : 'qgate committed nothing, as --allow-dirty asks, but the agent moved HEAD; see `git reflog`.',
  ];
  const reworked = candidate.reworkedEdits();
  if (reworked.length === 0) return notes;

  // Building on an edit cannot be told from overwriting it, and the checkpoint holds the only other copy.
  const ref = `${placesOf(worktree, id).keptRefs}/before`;
  const message = 'Uncommitted edits from before the run\n';
  updateRefs(worktree, [[ref, commitTree(worktree, guard.startTree, [guard.baseline], message)]]);
  return [
    ...notes,
    `The run changed ${listPaths(reworked)}, which you had edited. Your version: git show ${ref}`,
  ];
}
