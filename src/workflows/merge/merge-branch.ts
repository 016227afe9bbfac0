import type { Approval } from '../../decision/approval.ts';
import { isAccepted } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { combine, evidenceOf, NO_EVIDENCE, type Note, notChecked } from '../../decision/evidence.ts';
import { operationInProgress } from '../../git/operations.ts';
import { describePaths } from '../../git/raw-path.ts';
import { currentBranch } from '../../git/refs.ts';
import { commitOf } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { type Advance, advanceBranch } from '../../guard/advance/advance-branch.ts';
import { findOverlap } from '../../guard/advance/find-overlap.ts';
import { forgetGreenBranches } from '../../guard/green-branches.ts';
import { type Apply, conclude } from '../../pipeline/conclude.ts';
import type { Job } from '../../pipeline/job.ts';
import type { Store } from '../../store/store.ts';
import { evaluateMerge } from './evaluate-merge.ts';
import { putOnTop } from './put-on-top.ts';
import type { WaitingBranch } from './waiting-branches.ts';

/** The branch that is checked out, as it stood when a change was taken up. */
export interface Target {
  checkout: Worktree;
  branch: string;
  head: string;
  notes: Note[];
}

/** Judges one green branch on top of the target, and moves the target if the two are green together. */
export async function mergeBranch(job: Job, target: Target, source: WaitingBranch): Promise<Decision> {
  const { checkout, branch, head, notes } = target;
  const task = `Merge ${source.branch} into ${branch}`;
  const { session, approved } = await findConsent(job.store, source.id);
  const conclusion = { kind: 'run' as const, session, subject: { task }, approved };

  const onTop = putOnTop(checkout, head, source);
  if (onTop.kind === 'held') {
    forgetGreenBranches(checkout, [source.id]);
    return conclude(job, { ...NO_EVIDENCE, passReason: `${branch} already holds the change` }, conclusion);
  }
  if (onTop.kind !== 'commit') {
    const failure =
      onTop.kind === 'conflict'
        ? `the change conflicts with ${branch} in ${describePaths(onTop.paths)}; merge ${branch} into ${source.branch}, and try again`
        : `${source.branch} shares no history with ${branch}`;
    return conclude(job, { ...NO_EVIDENCE, failures: [failure] }, conclusion);
  }

  const advance = { id: job.id, task, branch, from: head, to: onTop.commit, source };
  const obstacle = findObstacle(checkout, advance);
  if (obstacle) return conclude(job, notChecked(obstacle, job.config.gates), conclusion);

  const candidate = {
    head,
    commit: advance.to,
    task: source.task ?? task,
    approved,
    mayBeFlaky: source.doubt !== undefined,
  };
  const { evidence: found, onKept } = await evaluateMerge(job, candidate);
  const apply: Apply = async (evidence, ruling) => {
    if (!isAccepted(ruling)) return { evidence, isFinal: true };
    const refusal =
      evidenceOf([], job.signal).gaps[0] ?? findObstacle(checkout, advance) ?? move(checkout, advance);
    if (refusal) return { evidence: combine(evidence, { gaps: [refusal] }), isFinal: false };
    onKept?.();
    return { evidence, isFinal: true, commit: advance.to, branch };
  };
  return conclude(job, combine(found, { notes }), { ...conclusion, apply });
}

/** Why the branch cannot move as things stand, whatever the gates say. */
function findObstacle(checkout: Worktree, { branch, from, to, source }: Advance): string | null {
  if (currentBranch(checkout.root) !== branch) return `${branch} is not checked out any more`;
  const operation = operationInProgress(checkout);
  if (operation) return `a git ${operation} is in progress`;
  const moved = [{ branch, tip: from }, source].find(
    (each) => commitOf(checkout, `refs/heads/${each.branch}`) !== each.tip,
  );
  if (moved) return `${moved.branch} moved while the change was judged; try again`;
  const overlap = findOverlap(checkout, from, to);
  return overlap.length > 0
    ? `the change overlaps your uncommitted work in ${describePaths(overlap)}; commit that or move it away, and try again`
    : null;
}

function move(checkout: Worktree, advance: Advance): string | null {
  const refusal = advanceBranch(checkout, advance);
  return refusal && `git would not move ${advance.branch}: ${refusal}`;
}

/** The session of a branch's run, and all that a person has approved in it as one request. A merge joins that session. */
async function findConsent(store: Store, id: string): Promise<{ session: string; approved?: Approval }> {
  // With the store down, an issue is at worst asked about again.
  const [run] = await store.decisions.findByPrefix(id).catch(() => []);
  const session = run?.session ?? id;
  const requests = await store.approvals
    .summaries({ session, statuses: ['approved', 'consented'] })
    .catch(() => []);
  const [latest] = requests;
  return {
    session,
    approved: latest && { ...latest, text: null, issues: requests.flatMap(({ issues }) => issues) },
  };
}
