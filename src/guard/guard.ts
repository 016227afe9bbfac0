import { newId } from '../decision/new-id.ts';
import { GuardError } from '../errors.ts';
import { toText } from '../git/raw-path.ts';
import type { TreeChange } from '../git/trees.ts';
import { Worktree } from '../git/worktree.ts';
import { takeCheckpoint } from './checkpoint/checkpoint.ts';
import { endRun, type Journal, withDisposableCheckpoint, writeJournal } from './checkpoint/journal.ts';
import { withGuardErrors } from './checkpoint/preflight.ts';
import { compareSnapshots, takeSnapshot } from './checkpoint/snapshot.ts';
import { type CommitOptions, type CommitResult, commitWork } from './commit/commit-work.ts';
import { keepUncommitted, listDiscardedEdits } from './commit/settle.ts';
import { stageSubmodules, treeToCommit } from './commit/tree-to-commit.ts';
import { createGreenBranch } from './green-branches.ts';
import { lockWorktree } from './lock.ts';
import { clearInterruptedRun } from './recover.ts';
import { type Rollback, rollBackRun } from './rollback/roll-back.ts';
import { type SetAside, setAsideGateOutput } from './rollback/set-aside.ts';

export interface GuardOptions {
  /** Any folder in the working tree. */
  repo: string;
  /** Also the id of the attempt. */
  id?: string;
  task?: string;
  allowDirty?: boolean;
  /** The commit to roll back to, if not the state at the start. */
  baseline?: string;
  /** Whether a rollback removes new untracked files, as it does by default. */
  clean?: boolean;
  /** The branch to create for a green commit, in a working tree that has none checked out. */
  newBranch?: string;
}

/** A working tree that is held for one run, and can be put back as it was. */
export interface Guard {
  readonly root: string;
  /** HEAD at the start. */
  readonly baseline: string;
  readonly newBranch: string | undefined;
  /** `snapshot()` at the start. */
  readonly startTree: string;
  /** The tree id of the work as it would be committed. Changes nothing visible. */
  snapshot(): string;
  changes(from: string, to: string): { path: string; kind: TreeChange['kind'] }[];
  /** Puts the work's moves of submodules in the index, where the gates' own git commands will find them. */
  stageSubmodules(): void;
  /** Moves new files out of the tree, and says where they went. Older files are left alone. */
  setAsideAdded(paths: string[]): SetAside;
  /** Paths that the person had edited before the run, and that are now as HEAD had them. */
  discardedEdits(): string[];
  /** Accepts the work without a commit, and returns notes for the person. */
  keepUncommitted(): string[];
  /** Why no commit can hold the work, whatever the gates say. */
  obstacleToCommit(): string | null;
  /** May be called again, and `rollBack` works after either result. */
  commit(options: CommitOptions): Promise<CommitResult>;
  /** Creates `newBranch`, if there is to be one, and returns the name that it got. */
  createBranch(commit: string, doubt?: string): string | undefined;
  /** Releases the guard. If it throws `ROLLBACK_FAIL`, the journal stays for `recover`. */
  rollBack(options: { reason: string }): Rollback;
  /** Keeps the tree as it is. Does nothing once the guard has ended. */
  release(): void;
}

/** Locks a working tree and records its state, or throws `GUARD_FAIL` having changed nothing. */
export function beginGuard(options: GuardOptions): Guard {
  const { repo, id = newId(), task = null, allowDirty = false, baseline, clean = true, newBranch } = options;
  return withGuardErrors(() => {
    const worktree = Worktree.open(repo);
    const unlock = lockWorktree(worktree);
    try {
      clearInterruptedRun(worktree);
      const journal = withDisposableCheckpoint(worktree, id, () => {
        const begun = {
          id,
          task,
          clean,
          newBranch,
          checkpoint: takeCheckpoint(worktree, { id, allowDirty, baseline }),
        };
        writeJournal(worktree, begun);
        return begun;
      });
      return createGuard(worktree, journal, unlock);
    } catch (error) {
      unlock();
      throw error;
    }
  });
}

function createGuard(worktree: Worktree, journal: Journal, unlock: () => void): Guard {
  const { checkpoint } = journal;
  let hasEnded = false;
  const held = () => {
    if (hasEnded) throw new GuardError(`The run ${journal.id} has ended. Begin another.`);
    return worktree;
  };
  const end = <T>(finish: () => T): T => {
    held();
    hasEnded = true;
    try {
      return finish();
    } finally {
      unlock();
    }
  };

  return {
    root: worktree.root,
    baseline: checkpoint.baseline,
    startTree: checkpoint.tree,
    newBranch: journal.newBranch,
    snapshot: () => takeSnapshot(held(), checkpoint).tree,
    changes: (from, to) =>
      compareSnapshots(worktree, checkpoint, from, to).map(({ path, kind }) => ({
        path: toText(path),
        kind,
      })),
    stageSubmodules: () => stageSubmodules(held(), checkpoint),
    setAsideAdded: (paths) => setAsideGateOutput(held(), checkpoint, paths),
    discardedEdits: () => listDiscardedEdits(held(), checkpoint).map(toText),
    keepUncommitted: () => keepUncommitted(held(), checkpoint),
    obstacleToCommit() {
      const work = treeToCommit(held(), checkpoint);
      return 'obstacle' in work ? work.obstacle : null;
    },
    commit: async (options) => commitWork(held(), journal, options),
    createBranch(commit, doubt) {
      const { id, task, newBranch: branch } = journal;
      return (
        branch && createGreenBranch(held(), { id, task, branch, commit, start: checkpoint.baseline, doubt })
      );
    },
    rollBack: ({ reason }) => end(() => rollBackRun(worktree, journal, reason)),
    release() {
      if (!hasEnded) end(() => endRun(worktree, journal));
    },
  };
}
