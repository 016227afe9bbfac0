import { join } from 'node:path';
import type { Worktree } from '../git/worktree.ts';

export const ATTEMPTS = 'refs/qgate/attempts';

/** Where the guard keeps what it knows of one run in one working tree. */
export function placesOf({ gitDir, commonDir }: Worktree, id: string) {
  const run = join(gitDir, 'qgate', 'runs', id);
  const kept = join(commonDir, 'qgate', 'kept', id);
  return {
    run,
    /** The index as it was. */
    index: join(run, 'index'),
    /** An index of every file that was there and not ignored, from which each snapshot sets out. */
    snapshotIndex: join(run, 'snapshot-index'),
    ignoreRules: join(run, 'ignore'),
    pin: `refs/qgate/checkpoints/${id}`,
    attempt: `${ATTEMPTS}/${id}`,
    keptRefs: `refs/qgate/kept/${id}`,
    kept,
    keptRepositories: join(kept, 'repositories'),
    keptFiles: join(kept, 'files'),
  };
}
