import type { Finding, TestResult } from '../../reports/report.ts';

/** What one run of a gate showed. It is plain JSON, so that it can serve as a baseline. */
export interface GateRun {
  exitCode: number;
  /** Why the run proves nothing: a crash, a time-out, or a report that is stale, missing or faulty. */
  flaw?: string;
  /** Why there may be failures that its reports do not hold. */
  blindSpot?: string;
  tests?: TestResult[];
  findings?: Finding[];
  /** The command fails on warnings too. */
  countsWarnings?: boolean;
  coveragePercent?: number;
}

/** A measurement from before a change, with the git tree that it was made on. */
export interface Baseline extends GateRun {
  tree: string | null;
  /** Failures that have stopped running without ever passing. They are still known if they come back. */
  absent?: TestResult[];
}

export function hasFailed({ status }: TestResult): boolean {
  return status === 'failed' || status === 'errored';
}

/** Splits a list into what a second also holds and what it does not. Twins are matched one for one. */
export function matchById<Item extends { id: string }>(
  items: readonly Item[],
  others: readonly { id: string }[],
) {
  const left = new Map<string, number>();
  for (const { id } of others) left.set(id, (left.get(id) ?? 0) + 1);
  const matched: Item[] = [];
  const unmatched: Item[] = [];
  for (const item of items) {
    const count = left.get(item.id) ?? 0;
    left.set(item.id, count - 1);
    (count > 0 ? matched : unmatched).push(item);
  }
  return { matched, unmatched };
}

/** Splits the failing tests of one run into those that fail in another too, and those that do not. */
export function matchFailures(tests: readonly TestResult[] = [], others: readonly TestResult[] = []) {
  // Node gives namesakes in different files one id, and mending one must not excuse breaking another.
  const shared = new Set([...repeatedIds(tests), ...repeatedIds(others)]);
  const failuresIn = (list: readonly TestResult[]) =>
    list.filter(hasFailed).map((test) => ({
      test,
      id: shared.has(test.id) ? `${test.id}\0${test.file}\0${test.message}` : test.id,
    }));
  const { matched, unmatched } = matchById(failuresIn(tests), failuresIn(others));
  return { matched: matched.map(({ test }) => test), unmatched: unmatched.map(({ test }) => test) };
}

function repeatedIds(tests: readonly TestResult[]): string[] {
  const firsts = Array.from(new Set(tests.map(({ id }) => id)), (id) => ({ id }));
  return matchById(tests, firsts).unmatched.map(({ id }) => id);
}

/** The tests of a baseline, with the failures that have since gone missing. */
export function knownTests({
  tests = [],
  absent = [],
}: Pick<Baseline, 'tests' | 'absent'> = {}): TestResult[] {
  return [...tests, ...absent];
}

/** A baseline without the failures that a later run no longer shows. Nothing is ever added to it. */
export function ratchet(past: Baseline, now: GateRun): Baseline {
  if (now.flaw) return past;
  const { tests = [], findings } = now;
  const passed = tests.filter(({ status }) => status === 'passed');
  // A run with a blind spot clears only what it saw pass.
  const cleared = new Set(
    now.blindSpot || !now.tests
      ? matchById(past.tests?.filter(hasFailed) ?? [], passed).matched
      : matchFailures(past.tests, tests).unmatched,
  );
  const absent = matchById([...cleared, ...(past.absent ?? [])], passed).unmatched;
  return {
    ...past,
    absent,
    exitCode: now.exitCode === 0 && absent.length === 0 ? 0 : past.exitCode,
    tests: past.tests?.filter((test) => !cleared.has(test)),
    findings: past.findings && findings ? matchById(past.findings, findings).matched : past.findings,
  };
}
