import { isWeakening } from '../decision/decide.ts';
import { combine, type Evidence, evidenceOf, NO_EVIDENCE, notChecked } from '../decision/evidence.ts';
import { NO_GATES, type ProjectGate } from '../gates/project-gate.ts';
import type { GateOutcome } from '../gates/run/run-with-retries.ts';
import { git } from '../git/run-git.ts';
import { withoutProvenGuesses } from '../integrity/weakening.ts';
import { policyFor } from '../review/review-policy.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { wouldBlock } from './conclude.ts';
import { checkoutJobOf, type Job } from './job.ts';
import { type Change, type Plan, reasonNotToCheck, type Stage, stopsAtFailure } from './plan.ts';
import { BaseKnowledge } from './stages/base.ts';
import { runUntilStable } from './stages/gates.ts';

/** Runs a plan's stages on a change, and returns what they found. It decides nothing, and records no decision. */
export async function evaluate(job: Job, change: Change, plan: Plan): Promise<Evidence> {
  const obstacle = plan.gates.length === 0 ? NO_GATES : reasonNotToCheck(job);
  if (obstacle) return notChecked(obstacle, plan.gates);

  const { workspace, base } = change;
  const cover = async () =>
    base === null
      ? { gates: plan.gates, evidence: NO_EVIDENCE }
      : (await import('./covering-gates.ts')).coverChange(job, change, plan);
  const treeBefore = base === null ? null : await workspace.tree();
  const { gates, evidence: ofConfigurations } = await cover();
  const unstopped =
    base === null
      ? []
      : (await import('./doubt-unstopped-work.ts')).doubtUnstoppedWork(
          checkoutJobOf(job),
          change,
          gates,
          plan.isForHook,
        );
  const knowledge = new BaseKnowledge(job, change, gates);
  const { evidence: ofGates, outcomes } = await runUntilStable(job, change, { ...plan, gates }, knowledge);
  const [tested] = ofGates.changes;
  // A fixer or a gate may have carried the change into a folder with gates of its own.
  if (tested && tested.tree !== treeBefore && hasMore((await cover()).gates, gates))
    return evaluate(job, change, { ...plan, fixers: {} });

  if (tested && plan.followsMovedGates && ofGates.failures.length > 0) {
    const { followMovedGates } = await import('./moved-gates.ts');
    const followed = await followMovedGates(job, change, plan, tested, outcomes);
    if (followed) return evaluate(job, change, followed);
  }

  let evidence = combine(ofGates, ofConfigurations);
  const { integrity = policyFor(job.config).integrity } = evidence;
  // A stage is skipped only after a failure or a gap, so what did not run can never pass.
  const isDue = (stage: Stage) =>
    plan.stages.includes(stage) &&
    !job.signal?.aborted &&
    !(stopsAtFailure(change, plan) && evidence.failures.length > 0);

  if (tested && integrity !== 'off') {
    // What replay has proved comes first, so that it is the reason which a decision gives.
    if (isDue('replay') && evidence.failures.length === 0) {
      const { replayChecks } = await import('./stages/replay.ts');

      evidence = combine(evidence, await replayChecks(job, change, { ...plan, gates }, tested, outcomes));
    }
    if (isDue('integrity')) {
      const { findWeakenedChecks } = await import('./stages/integrity.ts');
      evidence = combine(evidence, await findWeakenedChecks(job, change, tested, outcomes));
      evidence.issues = withoutProvenGuesses(evidence.issues);
    }
    if (integrity === 'approval' && (await hasAgentReworked(change, plan, evidence))) {
      // What the agent wrote may need formatting, but it is not asked again.
      return evaluate(job, change, { ...plan, fixers: { autofix: plan.fixers.autofix } });
    }
  }

  // A change that is sure not to go through costs no model call.
  const isReviewable = tested && tested.tree !== tested.base && evidence.gaps.length === 0;
  if (isReviewable && isDue('critics') && !(await wouldBlock(job, evidence, { approved: change.approved }))) {
    const { reviewDiff } = await import('./stages/critics.ts');
    evidence = combine(evidence, await reviewDiff(job, change, tested, evidence.facts));
  }

  // A rollback would take away whatever the change has fixed.
  const tree = tested?.tree ?? (await checkedTreeOf(workspace, outcomes));
  workspace.whenKept(await knowledge.learn(outcomes, tree, { isAgentTurn: plan.isForHook }));
  // An interruption may have come between two stages.
  const gaps = evidenceOf([], job.signal).gaps.filter((gap) => !evidence.gaps.includes(gap));
  return combine(evidence, { gaps, unstopped });
}

/**
 * The tree on which a plain `check` ran its gates, so that a turn which starts from it is known to have had its tests.
 * Naming one with uncommitted edits costs more, and is worth it only if a report has listed some.
 */
async function checkedTreeOf(
  workspace: Workspace,
  outcomes: Map<ProjectGate, GateOutcome>,
): Promise<string | undefined> {
  // A result that is cached by its `inputs` may come from another tree.
  const news = [...outcomes].filter(
    ([{ inputs }, { check, run }]) => !check.cached || (inputs && run?.tests),
  );
  const status = news.length > 0 ? (await workspace.state())?.status : undefined;
  if (!status) return undefined;
  if (status.head && status.changes.size + status.uncertain.length === 0)
    return git(['rev-parse', `${status.head}^{tree}`], { cwd: status.root });
  // A sandbox may forbid writing to the git folder.
  return news.some(([, { run }]) => run?.tests) ? workspace.tree().catch(() => undefined) : undefined;
}

function hasMore(gates: readonly ProjectGate[], earlier: readonly ProjectGate[]): boolean {
  return gates.some(({ label }) => !earlier.some((gate) => gate.label === label));
}

/** Puts weakened checks to the agent, if the plan has one, and says whether it then changed anything. */
async function hasAgentReworked(
  { workspace, handOver }: Change,
  { fixers }: Plan,
  { issues }: Evidence,
): Promise<boolean> {
  const { askToRestoreChecks } = fixers;
  const weakenings = issues.filter(isWeakening);
  if (!askToRestoreChecks || weakenings.length === 0 || handOver?.()) return false;
  const before = await workspace.tree();
  await workspace.amend(() => askToRestoreChecks(weakenings));
  return (await workspace.tree()) !== before;
}
