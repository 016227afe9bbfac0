import { mergeRepeats } from '../../reports/merge-repeats.ts';
import type { Finding, TestResult } from '../../reports/report.ts';
import type { Store } from '../../store/store.ts';
import type { Baseline, GateRun } from './gate-run.ts';
import { type Packed, pack, unpack } from './packed-lists.ts';

type Lists = Pick<Baseline, 'tests' | 'absent' | 'findings'>;

/** A run as the store holds it, where two of its keys have older names and its long lists are packed. */
export type Stored<Run extends GateRun> = Omit<Run, 'invalidReason' | 'incompleteReason' | keyof Lists> & {
  flaw?: string;
  blindSpot?: string;
  tests?: Packed<TestResult>;
  absent?: Packed<TestResult>;
  findings?: Packed<Finding>;
};

export function toStored<Run extends GateRun & Lists>(run: Run): Stored<Run> {
  const { invalidReason, incompleteReason, tests, absent, findings, ...rest } = run;
  return {
    ...rest,
    flaw: invalidReason,
    blindSpot: incompleteReason,
    tests: tests && pack(mergeRepeats(tests)),
    absent: absent && pack(absent),
    findings: findings && pack(findings),
  };
}

export function fromStored<Run extends GateRun>(store: Store, { flaw, blindSpot, ...run }: Stored<Run>) {
  const tests = run.tests && unpack(store, run.tests);
  const absent = run.absent && unpack(store, run.absent);
  const findings = run.findings && unpack(store, run.findings);
  const isWhole = (!run.tests || tests) && (!run.absent || absent) && (!run.findings || findings);
  return {
    ...run,
    // Version 0.1.0 stored each rerun of a test as a test.
    tests: Array.isArray(run.tests) ? mergeRepeats(run.tests) : tests,
    absent,
    findings,
    invalidReason: isWhole ? flaw : 'has lost its results from the store',
    incompleteReason: blindSpot,
  };
}

export function hasPackedList({ tests = [], findings = [] }: Stored<GateRun>): boolean {
  return !Array.isArray(tests) || !Array.isArray(findings);
}
