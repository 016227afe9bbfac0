import { withoutDiffContext } from '../../reports/formats/node-test.ts';
import { mergeRepeats } from '../../reports/merge-repeats.ts';
import { isMissedThreshold, withImproved } from '../../reports/missed-thresholds.ts';
import { type Finding, ownName, type TestResult } from '../../reports/report.ts';
import { groupBy } from '../../util/collections.ts';
import { newSubfailures, withoutMended } from './subfailures.ts';
import { withoutNoise } from './symptom.ts';

/** What one run of a gate showed. It is plain JSON, so that it can serve as a baseline. */
export interface GateRun {
  exitCode: number;
  /** Why the run proves nothing: a crash, a time-out, or a report that is stale, missing or faulty. */
  invalidReason?: string;
  /** Why there may be failures that its reports do not hold. */
  incompleteReason?: string;
  /** The gate was given the base, and so may have left out whatever the change does not bear on. */
  isPartial?: boolean;
  tests?: TestResult[];
  findings?: Finding[];
  /** The command fails on warnings too. */
  countsWarnings?: boolean;
  coveragePercent?: number;
  /** Tells one failure from another where no report lists them. */
  symptom?: string;
}

/** A run from before a change, with the git tree that it was made on. */
export interface Baseline extends GateRun {
  tree: string | null;
  /** Failures that have stopped running without ever passing. They are still known if they come back. */
  absent?: TestResult[];
  /** No person has declared it, so it excuses only a test that fails with the same message. */
  isMeasured?: boolean;
}

/** A run as the store holds it, where two of its keys have older names. */
export type Stored<Run extends GateRun> = Omit<Run, 'invalidReason' | 'incompleteReason'> & {
  flaw?: string;
  blindSpot?: string;
};

export function toStored<Run extends GateRun>({ invalidReason, incompleteReason, ...run }: Run): Stored<Run> {
  return { ...run, flaw: invalidReason, blindSpot: incompleteReason };
}

export function fromStored<Run extends GateRun>({ flaw, blindSpot, ...run }: Stored<Run>) {
  // Version 0.1.0 stored each rerun of a test as a test.
  const tests = run.tests && mergeRepeats(run.tests);
  return { ...run, tests, invalidReason: flaw, incompleteReason: blindSpot };
}

export function hasFailed({ status }: TestResult): boolean {
  return status === 'failed' || status === 'errored';
}

/** Whether a run had nothing to excuse. The exit code alone does not say: Maven and Clippy may list failures and exit 0. */
export function isClean({ exitCode, tests, findings }: GateRun): boolean {
  return exitCode === 0 && !tests?.some(hasFailed) && !findings?.some(({ level }) => level === 'error');
}

/** How runtimes say that a file, a module or a program is not there. */
const MISSING_FILE =
  /ENOENT|No such file|File ?NotFound|NoSuchFile|MODULE_NOT_FOUND|(?:Cannot find|Failed to resolve) (?:module|package|import)|No module named|cannot load such file|command not found/i;

/** Whether a test fails for want of a file. A workspace lacks most ignored ones, so there such a failure shows nothing. */
export function lacksFile(test: TestResult): boolean {
  return hasFailed(test) && MISSING_FILE.test(test.message ?? '');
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

/** The tests that fail in a way that is not known, each with only its new subfailures. */
export function newFailures(
  tests: readonly TestResult[] = [],
  known: readonly TestResult[] = [],
  { byMessage = false } = {},
): TestResult[] {
  return [...pairFailures(tests, known)].flatMap(([test, earlier]) => {
    if (!earlier) return test;
    // Subfailures are always compared by message, and the test's own message is only that of the first.
    if (byMessage && !earlier.subfailures?.length && nameAndMessageOf(test) !== nameAndMessageOf(earlier))
      return test;
    const subfailures = newSubfailures(test, earlier);
    return subfailures.length > 0 ? { ...test, subfailures } : [];
  });
}

/** For each failing test of one run, the same test in another run, if it fails there too. */
function pairFailures(tests: readonly TestResult[] = [], others: readonly TestResult[] = []) {
  // Node gives namesakes in different files one id, and mending one must not excuse breaking another.
  const shared = new Set([...repeatedIds(tests), ...repeatedIds(others)]);
  const keyOf = (test: TestResult) => (shared.has(test.id) ? signatureOf(test) : test.id);
  const unpaired = groupBy(others.filter(hasFailed), keyOf);
  const pairs = new Map(tests.filter(hasFailed).map((test) => [test, unpaired.get(keyOf(test))?.shift()]));

  // A test that has moved to another file has a new id. It is known by its name and message, if the old id is gone.
  const [ids, otherIds] = [tests, others].map((list) => new Set(list.map(({ id }) => id)));
  const gone = groupBy(
    [...unpaired.values()].flat().filter(({ id }) => !ids?.has(id)),
    nameAndMessageOf,
  );
  for (const [test, earlier] of pairs)
    if (!earlier && !otherIds?.has(test.id)) pairs.set(test, gone.get(nameAndMessageOf(test))?.shift());
  return pairs;
}

function nameAndMessageOf({ name, message = '' }: TestResult): string {
  return `${ownName(name)}\0${gistOf(message)}`;
}

/** What two versions of a runner agree on. Messages that were stored from Node before 24 lack their line ends. */
function gistOf(message: string): string {
  return withoutNoise(withoutDiffContext(message).replaceAll('&quot;', '"')).replaceAll('\n', '');
}

function signatureOf({ id, file, message = '' }: TestResult): string {
  return `${id}\0${file}\0${gistOf(message)}`;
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
export function ratchet(baseline: Baseline, now: GateRun): Baseline {
  if (now.invalidReason) return baseline;
  const { tests = [], findings } = now;
  const passed = tests.filter(({ status }) => status === 'passed');
  // A run that may be incomplete clears only what it saw pass.
  const pairs =
    now.incompleteReason || now.isPartial || !now.tests ? undefined : pairFailures(baseline.tests, tests);
  const failed = baseline.tests?.filter(hasFailed) ?? [];
  const cleared = new Set(
    pairs ? failed.filter((test) => !pairs.get(test)) : matchById(failed, passed).matched,
  );
  const absent = matchById([...cleared, ...(baseline.absent ?? [])], passed).unmatched;
  return {
    ...baseline,
    absent,
    exitCode: now.exitCode === 0 && !now.isPartial && absent.length === 0 ? 0 : baseline.exitCode,
    tests: baseline.tests
      ?.filter((test) => !cleared.has(test))
      .map((test) => withoutMended(test, pairs?.get(test))),
    findings:
      baseline.findings && !now.isPartial ? stillFound(baseline.findings, findings) : baseline.findings,
  };
}

function stillFound(known: Finding[], now: Finding[] | undefined): Finding[] {
  // A run of tests that meets its coverage thresholds has no list of findings at all.
  if (!now) return known.filter((finding) => !isMissedThreshold(finding));
  return withImproved(matchById(known, now).matched, now);
}

/** Whether a gate was red for a reason that no list of failures accounts for. */
export function wasRed(run: GateRun | undefined): boolean {
  if (!run) return false;
  return (
    run.invalidReason !== undefined ||
    (run.exitCode !== 0 && !knownTests(run).some(hasFailed) && !run.findings?.length)
  );
}

/** Whether a run has tests and none of them passed, as when a service that they all need is down. */
export function hasNoPassingTest({ tests }: GateRun): boolean {
  return tests?.every(({ status }) => status !== 'passed') ?? false;
}

/** What to add to the reason of a red gate that lists no failures, if it was red on the base too. */
export function compareWithBase(base: GateRun | undefined, symptom: string | undefined): string {
  if (!base || !wasRed(base)) return '';
  return symptom !== undefined && symptom === base.symptom
    ? ' (it was already red before this change)'
    : ' (it failed before this change too, but this may be a new failure)';
}
