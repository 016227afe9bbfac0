import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GuardError } from '../errors.ts';
import { withScratchIndex } from '../git/index-file.ts';
import { operationInProgress } from '../git/operations.ts';
import { Worktree } from '../git/worktree.ts';
import { finishAdvance } from './advance/advance-branch.ts';
import { type Checkpoint, openSubmodule } from './checkpoint/checkpoint.ts';
import { alteredFiles } from './checkpoint/inventory.ts';
import { clearDisposableCheckpoints, endRun, readJournal } from './checkpoint/journal.ts';
import { listCaseRenames, listCreated, listNoLongerSparse } from './checkpoint/snapshot.ts';
import { findLanded } from './commit/commit-work.ts';
import { createGreenBranch } from './green-branches.ts';
import { lockWorktree } from './lock.ts';
import { findRefChanges } from './rollback/find-ref-changes.ts';
import { removeStaleGitLocks } from './rollback/restore-files.ts';
import { type Rollback, rollBackRun } from './rollback/roll-back.ts';
import { listFilledSubmodules } from './submodules/empty-submodules.ts';

export type Recovery =
  | { kind: 'nothing' }
  | ({ kind: 'rolled-back'; id: string; task: string | null } & Rollback)
  | { kind: 'committed'; id: string; task: string | null; sha: string; branch?: string };

/** Finishes a run whose process died. Whatever is in the tree is saved first. */
export function recover(repo: string): Recovery {
  const worktree = Worktree.open(repo);
  const unlock = lockWorktree(worktree);
  try {
    clearDisposableCheckpoints(worktree);
    const merged = finishAdvance(worktree);
    if (merged) return merged;
    const journal = readJournal(worktree);
    if (journal === null) return { kind: 'nothing' };
    const { id, task } = journal;
    const sha = findLanded(worktree, journal);
    if (sha === null) {
      return { kind: 'rolled-back', id, task, ...rollBackRun(worktree, journal, 'the run was interrupted') };
    }
    // Git moves the branch before it lets go of HEAD.
    removeStaleGitLocks(worktree, journal.checkpoint);
    const doubt = 'qgate was killed before it had recorded what its checks found';
    const branch =
      journal.newBranch &&
      createGreenBranch(worktree, {
        id,
        task,
        branch: journal.newBranch,
        commit: sha,
        start: journal.checkpoint.baseline,
        doubt,
      });
    endRun(worktree, journal);
    return { kind: 'committed', id, task, sha, branch };
  } finally {
    unlock();
  }
}

/** With the lock held: forgets a dead run that changed nothing, and refuses to go past any other. */
export function clearInterruptedRun(worktree: Worktree): void {
  clearDisposableCheckpoints(worktree);
  const journal = readJournal(worktree);
  if (journal === null) return;
  if (!isUntouched(worktree, journal.checkpoint)) {
    throw new GuardError(
      `The run ${journal.id} was interrupted and left changes in ${worktree.root}. ` +
        'Run `qgate recover`, which saves them and finishes it.',
    );
  }
  endRun(worktree, journal);
}

function isUntouched(worktree: Worktree, checkpoint: Checkpoint): boolean {
  const { root, gitDir } = worktree;
  if (!existsSync(join(root, '.git')) || existsSync(join(gitDir, 'index.lock'))) return false;
  const { now, moved, pushed, dropped, unclaimed } = findRefChanges(worktree, checkpoint.refs);
  const stagedTree = withScratchIndex(join(gitDir, 'index'), (index) =>
    worktree.ask(['write-tree'], { index }),
  );
  return (
    now.branch === checkpoint.refs.branch &&
    now.head === checkpoint.baseline &&
    moved.length + pushed.length + dropped.length === 0 &&
    // The checkpoint may be all that still holds a commit which lost its name.
    unclaimed.dropped.length === 0 &&
    unclaimed.moved.every(({ from }) => from === null) &&
    stagedTree === checkpoint.stagedTree &&
    operationInProgress(worktree) === undefined &&
    listCreated(worktree, checkpoint).length === 0 &&
    listCaseRenames(worktree, checkpoint).size === 0 &&
    listNoLongerSparse(worktree, checkpoint).length === 0 &&
    listFilledSubmodules(worktree, checkpoint).length === 0 &&
    alteredFiles(worktree, checkpoint.files).length === 0 &&
    checkpoint.submodules.every((inner) => isUntouched(openSubmodule(worktree, inner), inner.checkpoint))
  );
}
