import type { GateConfig } from '../../config/config.ts';
import { locateProject } from '../../config/locate.ts';
import type { Decision } from '../../decision/decision.ts';
import { combine, type Evidence, type Note, notesOf } from '../../decision/evidence.ts';
import { ConfigError } from '../../errors.ts';
import type { Caller } from '../../pipeline/events.ts';
import { withJob } from '../../pipeline/job.ts';
import { type Plan, planFor } from '../../pipeline/plan.ts';
import { isDryRun } from '../../process/environment.ts';
import { Workspace } from '../../workspace/workspace.ts';

export interface CheckOptions extends Caller {
  fix: boolean;
  only: readonly string[];
  cache: boolean;
  since?: string;
}

/** Runs the gates on the working tree as it is. With `since`, it also looks for checks weakened since that ref. */
export async function check({ fix, only, cache, since: ref, ...caller }: CheckOptions): Promise<Decision> {
  const since = ref === undefined ? null : (await import('./since.ts')).locateSince(caller.cwd, ref);
  const project = since?.project ?? locateProject(caller.cwd);
  const workspace = new Workspace(project.root);
  // Git reads the tree while the pipeline loads and the store opens.
  if (!isDryRun()) void workspace.state();
  const { evaluate } = await import('../../pipeline/evaluate.ts');
  const { conclude } = await import('../../pipeline/conclude.ts');

  return withJob(project, caller, async (job) => {
    const plan: Plan = {
      ...planFor(job, select(job.config.gates, only)),
      fixers: fix
        ? { autofix: async (gate) => (await import('../../pipeline/fixers.ts')).autofix(job, gate) }
        : {},
      useCache: cache,
      followsMovedGates: since !== null,
      ...(only.length > 0 && { covering: undefined }),
    };
    const evidence = await evaluate(
      job,
      { workspace, base: since?.tree ?? null, baseCommit: since?.baseCommit, session: since?.session },
      plan,
    );
    const left = job.config.gates
      .map(({ name }) => name)
      .filter((name) => only.length > 0 && !only.includes(name));
    const notes = [
      ...(left.length > 0 ? notesOf('left-out', `Left out by --only: ${left.join(', ')}.`) : []),
      ...(since?.notes ?? []),
      ...(await notesOnCommands(plan.gates, evidence)),
    ];
    return conclude(job, combine(evidence, { notes }), { kind: 'check', session: since?.session });
  });
}

async function notesOnCommands(gates: readonly GateConfig[], { checks }: Evidence): Promise<Note[]> {
  // The shell's parser is not loaded for a check that ran nothing, nor for commands that plainly have one step.
  if (checks.every(({ cached }) => cached)) return [];
  if (!gates.some(({ cmd }) => typeof cmd === 'string' && /[\n;]/.test(cmd.trim()))) return [];
  const { warnOfUncheckedSteps } = await import('../../gates/unchecked-steps.ts');
  const warnings = warnOfUncheckedSteps(gates);
  return notesOf('configuration', ...warnings.map(({ finding, cure }) => `${finding} ${cure}`));
}

function select(gates: readonly GateConfig[], only: readonly string[]): readonly GateConfig[] {
  const names = gates.map(({ name }) => name);
  const unknown = only.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const choices =
      names.length > 0 ? `Choose from ${names.join(', ')}.` : 'Run `qgate init` to set some up.';
    throw new ConfigError(`There is no gate named "${unknown}". ${choices}`);
  }
  return only.length > 0 ? gates.filter(({ name }) => only.includes(name)) : gates;
}
