import type { Issue } from '../../decision/decision.ts';
import type { TestedChange } from '../../decision/evidence.ts';
import { findTestsOnBase, type GateRuns } from '../../gates/baseline/baselines.ts';
import { findWeakenings } from '../../integrity/find-weakenings.ts';
import { readChanges } from '../../integrity/read-changes.ts';
import type { Job } from '../job.ts';
import type { Change } from '../plan.ts';

/** The checks that a change has weakened, by its files and by the tests that its gates ran before and after. */
export function findWeakenedChecks(
  { store }: Job,
  change: Change,
  tested: TestedChange,
  runs: GateRuns,
): Issue[] {
  const lists = [...runs].flatMap(([gate, run]) => {
    const before = findTestsOnBase(store, gate, change);
    // A gate that has stopped writing its report has, as far as anyone can tell, stopped running its tests.
    return before && !run.invalidReason ? [{ before, after: run.tests ?? [] }] : [];
  });
  const tests = { before: lists.flatMap(({ before }) => before), after: lists.flatMap(({ after }) => after) };
  const files = readChanges(change.workspace.worktree, tested.base, tested.tree);
  return findWeakenings({ files, tests: lists.length > 0 ? tests : undefined });
}
