import type { Failure } from './assess.ts';
import { type GateRun, matchById, newFailures } from './gate-run.ts';

/** How a gate was red before a change, as far as that cannot be excused. */
export interface LeftRed extends Pick<GateRun, 'symptom' | 'invalidReason'> {
  failures: Failure[];
}

/** Sets aside the failures that are just as they were left. The rest are the change's to answer for. */
export function compareWithLeft(
  now: LeftRed,
  left: LeftRed | undefined,
): { own: Failure[]; isLeftRed: boolean } {
  if (!left || left.invalidReason !== now.invalidReason) return { own: now.failures, isLeftRed: false };
  const testsOf = (failures: Failure[]) => failures.filter((failure) => 'status' in failure);
  const findingsOf = (failures: Failure[]) => failures.filter((failure) => 'level' in failure);
  const own = [
    ...newFailures(testsOf(now.failures), testsOf(left.failures), { byMessage: true }),
    ...matchById(findingsOf(now.failures), findingsOf(left.failures)).unmatched,
  ];
  return { own, isLeftRed: now.failures.length > 0 ? own.length === 0 : now.symptom === left.symptom };
}
