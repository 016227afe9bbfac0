import type { Approval } from '../../decision/approval.ts';
import { decide } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { ConfigError, messageOf } from '../../errors.ts';
import { listPaths } from '../../git/raw-path.ts';
import { type Attempt, listAttempts } from '../../guard/attempts/attempts.ts';
import { restoreAttempt } from '../../guard/attempts/restore-attempt.ts';
import { beginGuard } from '../../guard/guard.ts';
import { recordDecision } from '../../pipeline/conclude.ts';
import { detailsOf, NOTHING_FOUND } from '../../pipeline/evidence.ts';
import type { Job } from '../../pipeline/job.ts';
import { NO_GATES, prepareGates } from '../../pipeline/stages/gates.ts';
import { isDryRun } from '../../process/environment.ts';
import { concludeChange, type Ending } from '../run/conclude-change.ts';
import { judgeChange } from '../run/judge-change.ts';
import { measureGuarded } from '../run/measure-guarded.ts';
import { gatesNeedingStart } from '../run/measure-start.ts';
import { recordApproval } from './answer-request.ts';

/** Applies a parked change to today's HEAD, runs the gates again, and commits it if they are green. */
export async function applyParkedChange(
  job: Job,
  request: Approval,
  note: string | undefined,
): Promise<Decision> {
  const { cwd, store } = job;
  const attempt = (job.project.root === null ? [] : listAttempts(cwd)).find(
    ({ id }) => id === request.attempt,
  );
  if (!attempt)
    throw new ConfigError(
      `The change ${request.id} is not in this repository. Run this in ${request.project} or, if it is gone, \`qgate reject ${request.id}\`.`,
    );
  const gates = prepareGates(job, job.config.gates);
  if (gates.length === 0) throw new ConfigError(`Nothing could judge the change: ${NO_GATES}.`);
  if (isDryRun())
    throw new ConfigError('A dry run cannot apply a change. Unset QGATE_DRY_RUN and FLOWCAST_DRY_RUN.');

  const task = request.task ?? `Apply ${attempt.id}`;
  const start = await measureGuarded(job, gatesNeedingStart(job, gates), { task });
  const guard = beginGuard({ repo: cwd, id: job.id, task });
  try {
    if (request.status === 'pending') await recordApproval(store, request, note);
  } catch (error) {
    guard.release();
    throw error;
  }

  const change = { gates, start, task, allowDirty: false, isApproved: true } as const;
  const ending = await concludeChange(
    job,
    guard,
    gates,
    async () => bringBack(cwd, attempt) ?? judgeChange(job, change, guard),
  );
  const { commit = null, notes = [] } = ending;
  const remarks = commit
    ? await closeRequest(job, request, note)
    : [`The request stays open: approve it again later, or run \`qgate reject ${request.id}\`.`];
  return recordDecision(job, {
    kind: 'run',
    enforced: true,
    session: request.session,
    approval: request.id,
    task,
    ...detailsOf(ending),
    ...decide(ending),
    commit,
    attempt: ending.attempt ?? null,
    notes: [...notes, ...remarks],
  });
}

/** Puts the change in the working tree. If that leaves nothing to judge, it says why. */
function bringBack(cwd: string, attempt: Attempt): Ending | null {
  const { files, conflicts, leftOut } = restoreAttempt(cwd, attempt);
  const failures = [
    ...(conflicts.length > 0 ? [`the change conflicts with HEAD in ${listPaths(conflicts)}`] : []),
    ...(leftOut.length > 0 ? [`the change to the submodule ${listPaths(leftOut)} cannot be applied`] : []),
  ];
  if (failures.length > 0) {
    return {
      ...NOTHING_FOUND,
      failures,
      notes: [`Merge it yourself with \`qgate attempts restore ${attempt.id}\`.`],
    };
  }
  return files.length > 0 ? null : { ...NOTHING_FOUND, gaps: ['HEAD already holds the change'] };
}

/** The commit is made, and must be reported even if the store has gone, so a failure only earns a note. */
async function closeRequest({ store }: Job, { id }: Approval, note: string | undefined): Promise<string[]> {
  try {
    await store.approvals.move(id, ['consented'], 'approved', note);
    return [];
  } catch (error) {
    return [
      `The request could not be closed; \`qgate reject ${id}\` takes it off the list. ${messageOf(error)}`,
    ];
  }
}
