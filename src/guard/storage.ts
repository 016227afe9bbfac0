import { join } from 'node:path';
import type { Worktree } from '../git/worktree.ts';

export const ATTEMPTS = 'refs/qgate/attempts';
export const KEPT = 'refs/qgate/kept';

/** Where the guard keeps what it knows of one run in one working tree. */
export function storageOf(worktree: Worktree, id: string) {
  const run = join(runsFolder(worktree), id);
  const kept = join(worktree.commonDir, 'qgate', 'kept', id);
  return {
    run,
    /** The index as it was. */
    index: join(run, 'index'),
    /** An index of every file that was there and not ignored, from which each snapshot sets out. */
    snapshotIndex: join(run, 'snapshot-index'),
    ignoreRules: join(run, 'ignore'),
    /** There while the checkpoint holds nothing that anyone could need. */
    disposableMark: join(run, 'spare'),
    pin: `refs/qgate/checkpoints/${id}`,
    attempt: `${ATTEMPTS}/${id}`,
    /** There once `attempts restore` has put the attempt in a working tree. */
    restoreMark: join(worktree.commonDir, 'qgate', 'restored', `${id}.json`),
    keptRefs: `${KEPT}/${id}`,
    editsBefore: `${KEPT}/${id}/before`,
    kept,
    keptRepositories: join(kept, 'repositories'),
    keptFiles: join(kept, 'files'),
  };
}

export function runsFolder({ gitDir }: Worktree): string {
  return join(gitDir, 'qgate', 'runs');
}
