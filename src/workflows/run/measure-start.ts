import { hasReported, measurementOn, rememberMeasurements } from '../../gates/baseline/baselines.ts';
import type { Baseline } from '../../gates/baseline/gate-run.ts';
import { promisesReport } from '../../gates/run/report-files.ts';
import { tryGit } from '../../git/run-git.ts';
import { type Job, projectPath } from '../../pipeline/job.ts';
import { type ProjectGate, runProjectGates } from '../../pipeline/stages/gates.ts';

/** What each gate showed before a change, by its name. */
export type Start = Map<string, Baseline>;

/** The gates whose past a run needs before its agent begins: to excuse failures, or to tell an agent that they are old. */
export function gatesNeedingStart(job: Job, gates: readonly ProjectGate[]): ProjectGate[] {
  // A package script may write the report without the gate's command saying so.
  const grep = tryGit(['grep', '-qIF', 'QGATE_REPORT', '--', ':!*qgate.yaml', ':!*.md'], {
    cwd: projectPath(job.project),
    // Some editors set this for the hooks that they run, and it would turn `:!` into a file name.
    env: { GIT_LITERAL_PATHSPECS: undefined },
  });
  return gates.filter(
    (gate) =>
      grep.status === 0 ||
      gate.onFail === 'resume-fix' ||
      promisesReport(gate) ||
      hasReported(job, gate.name),
  );
}

/** Runs gates on the tree as it stands, unless they have run on just this tree lately. */
export async function measureStart(job: Job, gates: readonly ProjectGate[], tree: string): Promise<Start> {
  const start: Start = new Map();
  for (const gate of gates) {
    const known = measurementOn(job, gate, tree);
    if (known) start.set(gate.name, known);
  }
  const unknown = gates.filter(({ name }) => !start.has(name));
  if (unknown.length === 0) return start;

  job.onProgress?.({ type: 'measuring-start' });
  const { measurements } = await runProjectGates(job, unknown, { reuseResults: false });
  rememberMeasurements(job, unknown, measurements, tree);
  for (const [name, measurement] of measurements) start.set(name, { ...measurement, tree });
  return start;
}
