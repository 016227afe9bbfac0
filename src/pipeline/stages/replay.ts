import { relative } from 'node:path';
import type { Issue } from '../../decision/decision.ts';
import type { Evidence, TestedChange } from '../../decision/evidence.ts';
import { isAccusation } from '../../decision/show-issues.ts';
import { messageOf } from '../../errors.ts';
import type { GateRuns } from '../../gates/baseline/baselines.ts';
import type { ProjectGate } from '../../gates/project-gate.ts';
import type { GateOutcome } from '../../gates/run/run-with-retries.ts';
import { hasObject } from '../../git/trees.ts';
import { readChanges } from '../../integrity/read-changes.ts';
import { isCode } from '../../replay/find-test-support.ts';
import { readerOfBase, splitChange } from '../../replay/split-change.ts';
import { type GateTrace, traceGate } from '../../replay/trace-gate.ts';
import { filesOf } from '../../reports/report.ts';
import { isSameWeakening } from '../../review/same-issue.ts';
import { groupBy } from '../../util/collections.ts';
import type { Job } from '../job.ts';
import type { Change, Plan } from '../plan.ts';
import type { ReplayedChange, ReplayTrials } from '../replay-trials.ts';

const UNDO = 'It was rejected earlier, and has not been undone.';

/**
 * Runs the old checks on the new product, for each green gate whose checks the change has edited. If it edits none,
 * this only reads the diff.
 */
export async function replayChecks(
  job: Job,
  change: Change,
  plan: Plan,
  tested: TestedChange,
  outcomes: Map<ProjectGate, GateOutcome>,
): Promise<Partial<Evidence>> {
  // The cache keeps no run of a gate that has no report.
  const runs: GateRuns = new Map(
    [...outcomes].flatMap(([gate, { check, run = { exitCode: 0 } }]) =>
      check.status === 'pass' ? [[gate, run]] : [],
    ),
  );
  const issues = await replaySince(job, change, plan, tested, runs);
  let rejectedSince: string | undefined;
  // What a person has rejected is part of this change's base, so only a replay from before it can show that it is undone.
  const rejected = change.rejected?.filter(({ issue }) => isAccusation(issue)) ?? [];
  for (const [base, group] of groupBy(rejected, (each) => each.base)) {
    const isKept = hasObject(change.workspace.worktree, base);
    const found = isKept ? await replaySince(job, change, plan, { ...tested, base }, runs) : [];
    const stands = ({ file }: Issue) =>
      !isKept ||
      found.some((other) => other.rule === 'not-replayed' || (isAccusation(other) && other.file === file));
    const standing = group
      .map(({ issue }) => issue)
      .filter((issue) => stands(issue) && !issues.some((other) => isSameWeakening(issue, other)));
    issues.push(...standing.map((issue) => ({ ...issue, fix: UNDO })));
    if (isKept && standing.length > 0) rejectedSince ??= base;
  }
  return { issues, ...(rejectedSince && { rejectedSince }) };
}

async function replaySince(
  job: Job,
  change: Change,
  plan: Plan,
  tested: TestedChange,
  runs: GateRuns,
): Promise<Issue[]> {
  const replayed = await splitForGates(change, plan.gates, tested, runs);
  if (replayed.split.checks.length === 0) return [];
  const trials = new (await import('../replay-trials.ts')).ReplayTrials(job, change, replayed);
  const issues: Issue[] = [];
  // The last gate goes first, since its run in a workspace includes those of the gates that it builds on.
  for (const [gate, now] of [...runs].reverse()) {
    if (!plan.movedGates?.includes(gate)) issues.unshift(...(await trials.replay(gate, now)));
  }
  return plan.triesNewTests && issues.length === 0 ? findIdleTests(trials, replayed, runs) : issues;
}

/** Tests that come with a change to the code, and that would have passed without it. */
async function findIdleTests(
  trials: ReplayTrials,
  { split, traces }: ReplayedChange,
  runs: GateRuns,
): Promise<Issue[]> {
  const file = split.checks.find(({ addsTests }) => addsTests)?.path;
  const testGates = [...runs].filter(([gate]) => ['tests', 'unknown'].includes(`${traces.get(gate)?.kind}`));
  if (file === undefined || testGates.length === 0 || !split.product.some(({ path }) => isCode(path)))
    return [];
  for (const [gate, now] of testGates.reverse()) {
    try {
      if (await trials.failsOnOldProduct(gate, now)) return [];
    } catch (error) {
      const message = `The new tests could not be tried on the old code: ${messageOf(error)}`;
      return [{ source: 'integrity', rule: 'not-replayed', severity: 'minor', message, file }];
    }
  }
  const message = 'The new tests pass on the old code too, so they do not show that the change works.';
  return [{ source: 'integrity', rule: 'tests-pass-without-change', severity: 'minor', message, file }];
}

/** Follows each gate's command as it stood on the base, and tells the change's checks from its product. */
export async function splitForGates(
  { workspace: { worktree } }: Change,
  gates: readonly ProjectGate[],
  tested: TestedChange,
  runs: GateRuns,
): Promise<ReplayedChange> {
  const files = readChanges(worktree, tested.base, tested.tree);
  const read = readerOfBase(worktree, files);
  const traceOf = (gate: ProjectGate): GateTrace => {
    const { tests, findings } = runs.get(gate) ?? {};
    const command = [gate.cmd].flat().join(' ');
    const trace = traceGate({ name: gate.name, command, folder: relative(tested.root, gate.cwd) }, read);
    return { ...trace, kind: tests ? 'tests' : findings ? 'lint' : trace.kind };
  };
  const traces = new Map(gates.map((gate) => [gate, traceOf(gate)]));
  const reportedFiles = new Set([...runs.values()].flatMap(({ tests }) => [...filesOf(tests)]));
  return {
    ...tested,
    traces,
    split: await splitChange(worktree, files, { traces: [...traces.values()], reportedFiles }),
  };
}
