import type { Approval, ApprovalStatus } from '../../decision/approval.ts';
import type { Decision } from '../../decision/decision.ts';
import { combine, type Evidence, NO_EVIDENCE, notChecked, notesOf } from '../../decision/evidence.ts';
import { ConfigError, messageOf } from '../../errors.ts';
import { NO_GATES } from '../../gates/project-gate.ts';
import { listPaths } from '../../git/raw-path.ts';
import { type Attempt, listAttempts } from '../../guard/attempts/attempts.ts';
import { restoreAttempt } from '../../guard/attempts/restore-attempt.ts';
import { beginGuard } from '../../guard/guard.ts';
import type { Applied } from '../../pipeline/conclude.ts';
import { inWorkspace } from '../../pipeline/in-workspace.ts';
import type { Job } from '../../pipeline/job.ts';
import { planForTask } from '../../pipeline/plan.ts';
import { isDryRun } from '../../process/environment.ts';
import { type GuardedChange, landChange } from '../run/land-change.ts';
import { gatesToMeasure, measureUnderGuard } from '../run/measure-base.ts';
import { recordApproval } from './answer-request.ts';

/**
 * Judges a parked change as a run would, excusing only what the request listed. It goes on top of today's HEAD or,
 * if it was made in a workspace, on a branch of its own.
 */
export async function applyParkedChange(
  job: Job,
  request: Approval,
  note: string | undefined,
): Promise<Decision> {
  const { cwd } = job;
  const attempt = (job.project.root === null ? [] : listAttempts(cwd)).find(
    ({ id }) => id === request.attempt,
  );
  if (!attempt)
    throw new ConfigError(
      `The change ${request.id} is not in this repository. Run this in ${request.project} or, if it is gone, \`qgate reject ${request.id}\`.`,
    );
  if (job.config.gates.length === 0) throw new ConfigError(`Nothing could judge the change: ${NO_GATES}.`);
  if (isDryRun())
    throw new ConfigError('A dry run cannot apply a change. Unset QGATE_DRY_RUN and FLOWCAST_DRY_RUN.');

  // Only a green change is committed, whatever the mode has become since this one was parked.
  const enforcing = { ...job, config: { ...job.config, mode: 'enforce' as const } };
  if (!request.isolated) return applyHere(enforcing, request, attempt, note);
  return inWorkspace(enforcing, attempt.baseline, (inner) => applyHere(inner, request, attempt, note));
}

async function applyHere(
  job: Job,
  request: Approval,
  attempt: Attempt,
  note: string | undefined,
): Promise<Decision> {
  const { cwd, store } = job;
  const plan = planForTask(job);
  const task = request.task ?? `Apply ${attempt.id}`;
  const base = await measureUnderGuard(job, await gatesToMeasure(job, plan), { task });
  const guard = beginGuard({ repo: cwd, id: job.id, task, newBranch: request.isolated && request.branch });
  try {
    if (request.status === 'pending') await recordApproval(store, request, note);
  } catch (error) {
    guard.release();
    throw error;
  }

  const change: GuardedChange = {
    ...base,
    guard,
    task,
    approved: request,
    make: async () => bringBack(cwd, attempt),
    afterwards: async (applied) =>
      combine(applied.evidence, {
        notes: notesOf('request', ...(await settle(job, request, applied, note))),
      }),
  };
  const decision = await landChange(job, change, plan);
  if (decision.approval === decision.id) await closeRequest(job, request, 'replaced', note);
  return decision;
}

/** Puts the change in the working tree. If that leaves nothing to judge, it says why. */
function bringBack(cwd: string, attempt: Attempt): Evidence | null {
  const { files, conflicts, leftOut } = restoreAttempt(cwd, attempt);
  const failures = [
    ...(conflicts.length > 0 ? [`the change conflicts with HEAD in ${listPaths(conflicts)}`] : []),
    ...(leftOut.length > 0 ? [`the change to the submodule ${listPaths(leftOut)} cannot be applied`] : []),
  ];
  if (failures.length > 0) {
    const cure = `Merge it yourself with \`qgate attempts restore ${attempt.id}\`.`;
    return { ...NO_EVIDENCE, failures, notes: notesOf('kept', cure) };
  }
  return files.length > 0 ? null : notChecked('HEAD already holds the change');
}

/** Closes the request if its change was committed, and returns what the person should know of it. */
async function settle(
  job: Job,
  request: Approval,
  { commit, branch, parkedDiff }: Applied,
  note: string | undefined,
): Promise<string[]> {
  if (parkedDiff !== undefined)
    return [`The request ${request.id} did not list all of this, so a new one replaces it.`];
  if (!commit)
    return [
      `The request stays open: approve it again once the cause is gone, or run \`qgate reject ${request.id}\`.`,
    ];
  const isElsewhere = !request.isolated && request.branch !== undefined && request.branch !== branch;
  return [
    ...(isElsewhere
      ? [`The change was made on ${request.branch}, but ${branch ?? 'no branch'} is checked out here.`]
      : []),
    ...(await closeRequest(job, request, 'approved', note)),
  ];
}

/** The work is done, and must be reported even if the store has gone, so a failure only earns a note. */
async function closeRequest(
  { store }: Job,
  { id }: Approval,
  status: ApprovalStatus,
  note: string | undefined,
): Promise<string[]> {
  try {
    await store.approvals.move(id, ['consented'], status, note);
    return [];
  } catch (error) {
    return [
      `The request could not be closed; \`qgate reject ${id}\` takes it off the list. ${messageOf(error)}`,
    ];
  }
}
