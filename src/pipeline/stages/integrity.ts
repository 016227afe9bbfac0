import type { GateConfig } from '../../config/config.ts';
import type { Issue } from '../../decision/decision.ts';
import type { Measurements } from '../../gates/baseline/baselines.ts';
import type { Baseline } from '../../gates/baseline/gate-run.ts';
import { Worktree } from '../../git/worktree.ts';
import { findWeakenings } from '../../integrity/find-weakenings.ts';
import { readChanges } from '../../integrity/read-changes.ts';
import type { Job } from '../job.ts';

interface Comparison {
  fromTree: string;
  toTree: string;
  gates: readonly GateConfig[];
  /** What a gate showed on `fromTree`, if that is known. */
  pastOf: (gate: GateConfig) => Baseline | undefined;
  measurements: Measurements;
}

/** The checks that a change has weakened, by its files and by the tests that its gates ran before and after. */
export function checkIntegrity({ project, config }: Job, comparison: Comparison): Issue[] {
  const { fromTree, toTree, gates, pastOf, measurements } = comparison;
  if (config.integrity === 'off' || project.root === null) return [];

  const lists = gates.flatMap((gate) => {
    const [before, after] = [pastOf(gate), measurements.get(gate.name)];
    // A gate that has stopped writing its report has, as far as anyone can tell, stopped running its tests.
    return before?.tests && after && !before.flaw && !after.flaw
      ? [{ before: before.tests, after: after.tests ?? [] }]
      : [];
  });
  const tests =
    lists.length > 0
      ? { before: lists.flatMap(({ before }) => before), after: lists.flatMap(({ after }) => after) }
      : undefined;
  const files = readChanges(Worktree.open(project.root), fromTree, toTree);
  return findWeakenings({ files, tests });
}
