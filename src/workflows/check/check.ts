import type { GateConfig } from '../../config/config.ts';
import { locateProject } from '../../config/locate.ts';
import { decide } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { ConfigError } from '../../errors.ts';
import { baselineOf, tightenBaselines } from '../../gates/baseline/baselines.ts';
import { readTree } from '../../git/tree-state.ts';
import { recordDecision } from '../../pipeline/conclude.ts';
import type { Caller } from '../../pipeline/events.ts';
import { combine, detailsOf } from '../../pipeline/evidence.ts';
import { withJob } from '../../pipeline/job.ts';
import {
  NO_GATES,
  notChecked,
  prepareGates,
  reasonNotToCheck,
  runUntilStable,
} from '../../pipeline/stages/gates.ts';
import { isDryRun } from '../../process/environment.ts';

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
  const reading = isDryRun() ? null : readTree(project.root);

  return withJob(project, caller, async (job) => {
    const gates = prepareGates(job, select(job.config.gates, only));
    const left = job.config.gates.filter(({ name }) => only.length > 0 && !only.includes(name));
    const notes = left.length > 0 ? [`Left out by --only: ${left.map(({ name }) => name).join(', ')}.`] : [];
    const obstacle = gates.length === 0 ? NO_GATES : reasonNotToCheck(job);
    const { findings, measurements } = obstacle
      ? { findings: notChecked(gates, obstacle), measurements: new Map() }
      : await runUntilStable(job, gates, {
          reading: await reading,
          reuseResults: cache,
          pastOf: ({ name }) => baselineOf(job, name),
          fixes: fix
            ? { autofix: async (gate) => (await import('../../pipeline/fixers.ts')).autofix(job, gate) }
            : {},
        });

    const found = combine(findings, { notes });
    const ruled =
      since && !reasonNotToCheck(job)
        ? await (await import('./rule-since.ts')).ruleSince(job, since, {
            gates,
            findings: found,
            measurements,
          })
        : { ...detailsOf(found), ...decide(found) };
    tightenBaselines(job, measurements);
    return recordDecision(job, { kind: 'check', enforced: job.config.mode === 'enforce', ...ruled });
  });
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
