import { locateProject } from '../../config/locate.ts';
import { ConfigError } from '../../errors.ts';
import { rememberMeasurements, setBaseline } from '../../gates/baseline/baselines.ts';
import { type GateRun, hasFailed } from '../../gates/baseline/gate-run.ts';
import { wasRed } from '../../gates/run/run-with-retries.ts';
import { treeOfFiles } from '../../git/save-snapshot.ts';
import { Worktree } from '../../git/worktree.ts';
import type { Caller } from '../../pipeline/events.ts';
import { withJob } from '../../pipeline/job.ts';
import { NO_GATES, prepareGates, runProjectGates } from '../../pipeline/stages/gates.ts';
import { isDryRun, refuseInsideAgent } from '../../process/environment.ts';

export interface GateBaseline {
  name: string;
  /** The failing tests and the findings that will be excused. */
  tests: string[];
  findings: number;
  /** Why the gate will stay red nonetheless. */
  problem: string | null;
}

/** Runs every gate, and records what fails now as known. */
export function recordBaseline(caller: Caller): Promise<{ gates: GateBaseline[] }> {
  refuseInsideAgent('baseline');
  return withJob(locateProject(caller.cwd), caller, async (job) => {
    const gates = prepareGates(job, job.config.gates);
    if (gates.length === 0) throw new ConfigError(`There is nothing to measure: ${NO_GATES}.`);
    if (isDryRun())
      throw new ConfigError('A dry run cannot measure a baseline. Unset QGATE_DRY_RUN and FLOWCAST_DRY_RUN.');

    const { root } = job.project;
    const tree = root === null ? null : treeOfFiles(Worktree.open(root));
    const { measurements } = await runProjectGates(job, gates, { reuseResults: false });
    if (job.signal?.aborted)
      throw new ConfigError(
        'qgate was interrupted, so the baseline is as it was. Run `qgate baseline` again.',
      );

    for (const [name, measurement] of measurements) setBaseline(job, name, { ...measurement, tree });
    if (tree !== null) rememberMeasurements(job, gates, measurements, tree);
    return { gates: Array.from(measurements, ([name, measurement]) => summarise(name, measurement)) };
  });
}

function summarise(name: string, measurement: GateRun): GateBaseline {
  const { flaw, blindSpot, exitCode } = measurement;
  const tests = (measurement.tests ?? []).filter(hasFailed).map((test) => test.name);
  const findings = (measurement.findings ?? []).filter(({ level }) => level !== 'note').length;
  let problem: string | null = null;
  if (wasRed(measurement))
    problem = flaw ? `it ${flaw}` : `it exited with code ${exitCode}, and no report says why`;
  else if (exitCode !== 0 && blindSpot) problem = blindSpot;
  return problem ? { name, tests: [], findings: 0, problem } : { name, tests, findings, problem };
}
