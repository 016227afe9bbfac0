import type { GateConfig } from '../config/config.ts';
import { locateProject } from '../config/locate.ts';
import { decide } from '../decision/decide.ts';
import type { Decision } from '../decision/decision.ts';
import { ConfigError } from '../errors.ts';
import { isDryRun } from '../process/dry-run.ts';
import { autofix } from './fixes.ts';
import { readTree } from './gate-cache.ts';
import { withJob } from './job.ts';
import { judgeGates, NO_GATES, notChecked, prepareGates, reasonNotToCheck } from './judge-gates.ts';
import type { Caller } from './progress.ts';
import { recordDecision } from './record-decision.ts';

export interface CheckOptions extends Caller {
  fix: boolean;
  only: readonly string[];
  cache: boolean;
}

/** Runs the gates on the working tree as it is. */
export function check({ fix, only, cache, ...caller }: CheckOptions): Promise<Decision> {
  const project = locateProject(caller.cwd);
  const reading = isDryRun() ? null : readTree(project);

  return withJob(project, caller, async (job) => {
    const gates = prepareGates(job, select(job.config.gates, only));
    const obstacle = gates.length === 0 ? NO_GATES : reasonNotToCheck(job);
    const findings = obstacle
      ? notChecked(gates, obstacle)
      : await judgeGates(job, gates, {
          reading,
          reuseResults: cache,
          fixes: fix ? { autofix: (gate) => autofix(job, gate) } : {},
        });

    const left = job.config.gates.filter(({ name }) => only.length > 0 && !only.includes(name));
    return recordDecision(job, {
      kind: 'check',
      ...decide(findings),
      enforced: job.config.mode === 'enforce',
      checks: findings.checks,
      notes: left.length > 0 ? [`Left out by --only: ${left.map(({ name }) => name).join(', ')}.`] : [],
    });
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
