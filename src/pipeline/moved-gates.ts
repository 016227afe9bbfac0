import { isDeepStrictEqual } from 'node:util';
import { locateProject } from '../config/locate.ts';
import type { TestedChange } from '../decision/evidence.ts';
import { QgateError } from '../errors.ts';
import { type ProjectGate, prepareGates } from '../gates/project-gate.ts';
import type { GateOutcome } from '../gates/run/run-with-retries.ts';
import { type Job, loadConfig } from './job.ts';
import type { Change, Plan } from './plan.ts';
import { ReplayTrials } from './replay-trials.ts';
import { runsOf } from './stages/base.ts';
import { splitForGates } from './stages/replay.ts';

/**
 * A change is judged by the gates that it found. If it moves a gate's script and has `qgate.yaml` follow, that gate can
 * never pass. Where each red gate is such a one, and is green with its old script put back, this gives a plan that runs
 * their new commands. The edit to `qgate.yaml` is then for a person to approve.
 */
export async function followMovedGates(
  job: Job,
  change: Change,
  plan: Plan,
  tested: TestedChange,
  outcomes: Map<ProjectGate, GateOutcome>,
): Promise<Plan | undefined> {
  const red = plan.gates.filter((gate) => outcomes.get(gate)?.check.status === 'fail');
  // Only a gate of another qgate.yaml is red.
  if (red.length === 0) return undefined;
  try {
    const successors = await successorsOf(job, red);
    if (!successors) return undefined;
    const trials = new ReplayTrials(
      job,
      change,
      await splitForGates(change, plan.gates, tested, runsOf(outcomes)),
    );
    for (const gate of red) if (!(await trials.passesWithOldChecks(gate))) return undefined;
    const gates = [...new Set(plan.gates.flatMap((gate) => successors.get(gate) ?? gate))];
    return { ...plan, gates, movedGates: [...successors.values()].flat(), followsMovedGates: false };
  } catch (error) {
    // With a faulty new file or no workspace, the red gates stand.
    if (error instanceof QgateError) return undefined;
    throw error;
  }
}

/** For each of these gates, what today's `qgate.yaml` has in its place. Undefined if any of them is unchanged, or just gone. */
async function successorsOf({ project, config, store }: Job, gates: readonly ProjectGate[]) {
  const today = locateProject(project.folder);
  if (today.folder !== project.folder || gates.some((gate) => gate.project !== project)) return undefined;
  const current = prepareGates(project, (await loadConfig(today, store)).gates);
  const added = current.filter(({ name }) => !config.gates.some((gate) => gate.name === name));
  const successors = new Map<ProjectGate, ProjectGate[]>();
  for (const gate of gates) {
    const namesake = current.find(({ name }) => name === gate.name);
    const isChanged = namesake
      ? !isDeepStrictEqual([namesake.cmd, namesake.cwd], [gate.cmd, gate.cwd])
      : added.length > 0;
    if (!isChanged) return undefined;
    successors.set(gate, namesake ? [namesake] : added);
  }
  return successors;
}
