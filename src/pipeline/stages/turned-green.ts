import type { TestedChange } from '../../decision/evidence.ts';
import { lastRunOn } from '../../gates/baseline/baselines.ts';
import { type GateRun, hasFailed } from '../../gates/baseline/gate-run.ts';
import { findOpenBreak } from '../../gates/baseline/open-breaks.ts';
import { gateKey, type ProjectGate, runKey } from '../../gates/project-gate.ts';
import type { GateOutcome } from '../../gates/run/run-with-retries.ts';
import { DAY_MS } from '../../util/time.ts';
import { WorkspaceError } from '../../workspace/pool/slots.ts';
import type { Job } from '../job.ts';
import type { Change } from '../plan.ts';
import { commitHolding, runOnCommit } from '../run-on-commit.ts';
import { runsOf } from './base.ts';
import { splitForGates } from './replay.ts';

/**
 * Whether a gate of tests that passes now was red on the base, or at an earlier stop. Where no run tells, the gate
 * runs on the base in a workspace. What cannot be found out counts as no.
 */
export async function hasTurnedGateGreen(
  job: Job,
  change: Change,
  tested: TestedChange,
  outcomes: Map<ProjectGate, GateOutcome>,
): Promise<boolean> {
  const { store, config } = job;
  const gates = [...outcomes.keys()];
  const { traces } = await splitForGates(change, gates, tested, runsOf(outcomes));
  const isOfKind = (gate: ProjectGate, kind: string) =>
    [kind, 'unknown'].includes(`${traces.get(gate)?.kind}`);
  // The answer is kept, since the first green stop closes a break, and a later one must judge the same way.
  const answers = store.records<{ key: string; wasRed: boolean }>('red-on-base', DAY_MS);

  const wasRed = async (gate: ProjectGate): Promise<boolean | undefined> => {
    const now = outcomes.get(gate)?.run;
    const known = change.measured?.get(gate.label) ?? lastRunOn(store, gate, tested.base);
    if (known) return hasMended(known, now);
    if (config.replay === false) return undefined;
    const builders = (config.parallel ? [] : gates.slice(0, gates.indexOf(gate))).filter(
      (each) => each.project.folder === gate.project.folder && isOfKind(each, 'build'),
    );
    const runOn = (tree: string) => runOnCommit(job, commitHolding(job, tree), gate, builders);
    try {
      job.onProgress?.({ type: 'measuring-start' });
      if (!hasMended((await runOn(tested.base)).run, now)) return false;
      // A workspace may lack something that the gate needs, and then the change is red there too.
      return !hasMended((await runOn(tested.tree)).run, now);
    } catch (error) {
      if (error instanceof WorkspaceError) return undefined;
      throw error;
    }
  };

  for (const gate of gates) {
    if (outcomes.get(gate)?.check.status !== 'pass' || !isOfKind(gate, 'tests')) continue;
    const key = runKey(gate, tested.base);
    const kept = answers.get(gateKey(gate));
    const answer = findOpenBreak(store, gate) ? true : kept?.key === key ? kept.wasRed : await wasRed(gate);
    if (answer !== undefined) answers.set(gateKey(gate), { key, wasRed: answer });
    if (answer) return true;
  }
  return false;
}

/** A gate that passes may still have old failures, which are excused. */
function hasMended(before: GateRun, now: GateRun | undefined): boolean {
  const failed = new Set(before.tests?.filter(hasFailed).map(({ id }) => id));
  if (failed.size === 0 || !now?.tests) return before.exitCode !== 0 && !now?.exitCode;
  return now.tests.some(({ id, status }) => status === 'passed' && failed.has(id));
}
