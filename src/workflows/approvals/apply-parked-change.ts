import type { Approval, ApprovalStatus } from '../../decision/approval.ts';
import type { Decision } from '../../decision/decision.ts';
import { combine, type Evidence, NO_EVIDENCE, notesOf } from '../../decision/evidence.ts';
import { ConfigError, messageOf } from '../../errors.ts';
import { NO_GATES } from '../../gates/project-gate.ts';
import { listPaths } from '../../git/raw-path.ts';
import { commitOf } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { type Attempt, listAttempts } from '../../guard/attempts/attempts.ts';
import { previewRestore, type Restored, restoreAttempt } from '../../guard/attempts/restore-attempt.ts';
import { beginGuard } from '../../guard/guard.ts';
import { lockWorktree } from '../../guard/lock.ts';
import { type Applied, conclude } from '../../pipeline/conclude.ts';
import { inWorkspace } from '../../pipeline/in-workspace.ts';
import type { Job } from '../../pipeline/job.ts';
import { planForTask } from '../../pipeline/plan.ts';
import { isDryRun } from '../../process/environment.ts';
import { type GuardedChange, landChange } from '../run/land-change.ts';
import { gatesToMeasure, measureUnderGuard } from '../run/measure-base.ts';
import { findRequest, recordApproval } from './answer-request.ts';

/**
 * Judges a parked change as a run would, excusing only what the request listed. It goes on top of today's HEAD or,
 * if it was made in a workspace, on a branch of its own. If HEAD holds it already, the request is only closed.
 */
export async function applyParkedChange(
  job: Job,
  request: Approval,
  note: string | undefined,
): Promise<Decision | Approval> {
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
): Promise<Decision | Approval> {
  const { cwd, store } = job;
  const plan = planForTask(job);
  const task = request.task ?? `Apply ${attempt.id}`;
  const consent = async () => request.status === 'pending' && recordApproval(store, request, note);

  const { head, tree, ...preview } = previewOnHead(cwd, attempt);
  const conflict = conflictOf(preview, attempt);
  if (conflict) {
    await consent();
    return reportConflict(job, request, task, conflict);
  }
  if (preview.files.length === 0) {
    await consent();
    await store.approvals.move(request.id, ['consented'], 'approved', note, { commit: head });
    return findRequest(store, request.id);
  }

  const base = await measureUnderGuard(job, await gatesToMeasure(job, plan), { task });
  const guard = beginGuard({ repo: cwd, id: job.id, task, newBranch: request.isolated && request.branch });
  try {
    await consent();
  } catch (error) {
    guard.release();
    throw error;
  }

  const change: GuardedChange = {
    ...base,
    guard,
    task,
    approved: request,
    original: tree === undefined ? undefined : { id: attempt.id, tree },
    make: async () => conflictOf(restoreAttempt(cwd, attempt), attempt),
    afterwards: async (applied) =>
      combine(applied.evidence, {
        notes: notesOf('request', ...(await settle(job, request, applied, note))),
      }),
  };
  const decision = await landChange(job, change, plan);
  if (decision.approval === decision.id) await closeRequest(job, request, 'replaced', note);
  else if (!decision.commit) await noteFailure(job, request, decision);
  return decision;
}

/** It takes the lock, since HEAD may be an agent's while a run holds the tree. */
function previewOnHead(cwd: string, attempt: Attempt) {
  const worktree = Worktree.open(cwd);
  const unlock = lockWorktree(worktree, 'stop it, and then approve');
  try {
    return { ...previewRestore(cwd, attempt), head: commitOf(worktree, 'HEAD') ?? undefined };
  } finally {
    unlock();
  }
}

/** Why a change cannot go on top of HEAD, if it cannot. */
function conflictOf({ conflicts, leftOut }: Restored, attempt: Attempt): Evidence | null {
  const failures = [
    ...(conflicts.length > 0 ? [`the change conflicts with HEAD in ${listPaths(conflicts)}`] : []),
    ...(leftOut.length > 0 ? [`the change to the submodule ${listPaths(leftOut)} cannot be applied`] : []),
  ];
  if (failures.length === 0) return null;
  const cure = `Merge it yourself with \`qgate attempts restore ${attempt.id}\`. The request closes once a commit holds the change.`;
  return { ...NO_EVIDENCE, failures, notes: notesOf('kept', cure) };
}

/** Nothing runs for a conflict, so meeting the same one again gives the same decision, and records no other. */
async function reportConflict(
  job: Job,
  request: Approval,
  task: string,
  conflict: Evidence,
): Promise<Decision> {
  const { failure, session } = request;
  const isKnown = failure?.reason === conflict.failures.join('; ');
  const [earlier] = isKnown ? await job.store.decisions.findByPrefix(failure.decision) : [];
  if (earlier) return earlier;
  const decision = await conclude(job, conflict, {
    kind: 'run',
    session,
    subject: { task },
    approved: request,
  });
  await noteFailure(job, request, decision);
  return decision;
}

/** The decision is reported even if the store has gone, and then has a note that says so. */
async function noteFailure({ store }: Job, request: Approval, { id, at, reason }: Decision): Promise<void> {
  await store.approvals.noteFailure(request.id, { at, reason, decision: id }).catch(() => {});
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
    ...(await closeRequest(job, request, 'approved', note, commit)),
  ];
}

/** The work is done, and must be reported even if the store has gone, so a failure only earns a note. */
async function closeRequest(
  job: Job,
  { id }: Approval,
  status: ApprovalStatus,
  note: string | undefined,
  commit?: string,
): Promise<string[]> {
  try {
    // A server may have seen the commit first, and taken it for one made by hand.
    const ending = commit === undefined ? undefined : { commit, appliedBy: job.id };
    await job.store.approvals.move(id, ['consented', status], status, note, ending);
    return [];
  } catch (error) {
    return [
      `The request could not be closed; \`qgate reject ${id}\` takes it off the list. ${messageOf(error)}`,
    ];
  }
}
