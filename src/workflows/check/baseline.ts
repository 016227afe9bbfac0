import { locateProject } from '../../config/locate.ts';
import { ConfigError } from '../../errors.ts';
import { declareBaseline, outdateRemembered, rememberRuns } from '../../gates/baseline/baselines.ts';
import { type GateRun, hasFailed, wasRed } from '../../gates/baseline/gate-run.ts';
import { closeBreaks } from '../../gates/baseline/open-breaks.ts';
import { NO_GATES } from '../../gates/project-gate.ts';
import type { Caller } from '../../pipeline/events.ts';
import { projectPath, withJob } from '../../pipeline/job.ts';
import { planFor } from '../../pipeline/plan.ts';
import { runsOf } from '../../pipeline/stages/base.ts';
import { runProjectGates } from '../../pipeline/stages/gates.ts';
import { isDryRun, refuseInsideAgent } from '../../process/environment.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { noteIfByAgent } from '../setup/agent-commands.ts';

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
    const plan = { ...planFor(job), useCache: false };
    if (plan.gates.length === 0) throw new ConfigError(`There is nothing to measure: ${NO_GATES}.`);
    if (isDryRun())
      throw new ConfigError('A dry run cannot measure a baseline. Unset QGATE_DRY_RUN and FLOWCAST_DRY_RUN.');

    const workspace = new Workspace(job.project.root);
    const tree = workspace.root === null ? null : await workspace.tree();
    const { outcomes } = await runProjectGates(job, { workspace, base: null }, plan);
    if (job.signal?.aborted)
      throw new ConfigError(
        'qgate was interrupted, so the baseline is as it was. Run `qgate baseline` again.',
      );
    const unmeasured = [...outcomes.values()].find(({ check }) => check.cause === 'busy')?.check;
    if (unmeasured)
      throw new ConfigError(
        `The baseline is as it was, since ${unmeasured.name} ${unmeasured.reason}. Run \`qgate baseline\` again when they have ended.`,
      );

    const runs = runsOf(outcomes);
    for (const [gate, run] of runs) declareBaseline(job.store, gate, { ...run, tree });
    if (workspace.root !== null) closeBreaks(job.store, workspace.root, plan.gates, { everywhere: true });
    outdateRemembered(job.store, runs);
    if (tree !== null) rememberRuns(job.store, runs, tree);
    const gates = Array.from(runs, ([{ name }, run]) => summarise(name, run));
    const excused = gates
      .filter(({ tests, findings }) => tests.length + findings > 0)
      .map(({ name }) => name);
    await noteIfByAgent(job.store, {
      command: 'baseline',
      project: projectPath(job.project),
      effect:
        excused.length > 0
          ? `What fails in ${excused.join(', ')} is now excused. \`qgate check\` shows it.`
          : 'It found nothing to excuse.',
    });
    return { gates };
  });
}

function summarise(name: string, run: GateRun): GateBaseline {
  const { invalidReason, incompleteReason, exitCode } = run;
  const tests = (run.tests ?? []).filter(hasFailed).map((test) => test.name);
  const findings = (run.findings ?? []).filter(({ level }) => level !== 'note').length;
  let problem: string | null = null;
  if (wasRed(run))
    problem = invalidReason
      ? `it ${invalidReason}`
      : `it exited with code ${exitCode}, and no report says why`;
  else if (exitCode !== 0 && incompleteReason) problem = incompleteReason;
  return problem ? { name, tests: [], findings: 0, problem } : { name, tests, findings, problem };
}
