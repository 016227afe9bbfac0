import { listPaths } from '../../git/raw-path.ts';
import type { Guard } from '../../guard/guard.ts';
import { skippedCheck } from '../../pipeline/check-command.ts';
import type { Findings } from '../../pipeline/evidence.ts';
import type { Job } from '../../pipeline/job.ts';
import { toFindings } from '../../pipeline/stages/gates.ts';
import { usefulEnd } from '../../process/plain-text.ts';
import { type Candidate, REWRITTEN } from '../../workspace/guarded-workspace.ts';
import type { Assignment } from './assignment.ts';
import type { Ending } from './conclude-change.ts';

/** Commits a change that has passed, or leaves it in a dirty tree. The result has `failures` only if it did neither. */
export async function acceptChange(
  job: Job,
  { task, allowDirty }: Pick<Assignment, 'task' | 'allowDirty'>,
  guard: Guard,
  candidate: Candidate,
): Promise<Partial<Ending> | typeof REWRITTEN> {
  if (job.config.review?.diff) {
    // The critics take their time, and whatever was written meanwhile has passed no gate.
    candidate.catchUp();
    if (candidate.wasRewritten) return REWRITTEN;
  }
  if (job.signal?.aborted) return interrupted(job);
  return allowDirty ? leaveUncommitted(job, guard) : commit(job, task, guard, candidate);
}

/** Fails a change that would wait for approval, if no commit could hold it: its attempt would hold only a part. */
export function checkParkable(job: Job, guard: Guard): Partial<Findings> {
  const obstacle = guard.obstacleToCommit();
  return obstacle === null ? {} : failure(job, 'commit', `would be refused: ${obstacle}`);
}

function leaveUncommitted(job: Job, guard: Guard): Partial<Ending> {
  const undone = guard.discardedEdits();
  if (undone.length > 0)
    return failure(job, 'agent', `discarded your uncommitted edits to ${listPaths(undone)}`);
  return { notes: ['The change is left uncommitted, as --allow-dirty asks.', ...guard.keepUncommitted()] };
}

async function commit(job: Job, message: string, guard: Guard, candidate: Candidate) {
  const result = await guard.commit({ message, signal: job.signal });
  if (result.kind === 'committed') {
    // A hook may have rewritten a file without staging it.
    candidate.catchUp();
    return candidate.wasRewritten ? REWRITTEN : { commit: result.sha, notes: result.notes };
  }
  if (result.hookChangedFiles) {
    candidate.absorb();
    return REWRITTEN;
  }
  if (job.signal?.aborted) return interrupted(job);
  return failure(job, 'commit', `was refused: ${result.reason}`, usefulEnd(result.output));
}

function failure(job: Job, name: string, reason: string, output?: string): Findings {
  return toFindings([{ ...skippedCheck(name, reason), status: 'fail', score: 0, output }], job);
}

/** No checks, and the gap that the job's signal names. */
function interrupted(job: Job): Findings {
  return toFindings([], job);
}
