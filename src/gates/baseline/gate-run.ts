import { withoutDiffContext } from '../../reports/formats/node-test.ts';
import { indexById } from '../../reports/index-by-id.ts';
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
): { matched: Item[]; unmatched: Item[] } {
  if (items.length === 0 || others.length === 0) return { matched: [], unmatched: [...items] };
  const partners = new Int32Array(items.length);
  const { firsts, find } = indexById(items);
  for (const { id } of others) {
    const first = find(id);
    if (first >= 0) partners[first] = (partners[first] ?? 0) + 1;
  }
  const matched: Item[] = [];
  const unmatched: Item[] = [];
  items.forEach((item, at) => {
    const first = firsts[at] ?? at;
    const left = partners[first] ?? 0;
    partners[first] = left - 1;
    (left > 0 ? matched : unmatched).push(item);
  });
  return { matched, unmatched };
}

/** The tests that pass under the id of one of these others. */
export function passingAmong(
  tests: readonly TestResult[] = [],
  others: readonly TestResult[] = [],
): TestResult[] {
  const ids = new Set(others.map(({ id }) => id));
  return ids.size > 0 ? tests.filter(({ id, status }) => status === 'passed' && ids.has(id)) : [];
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
    if (byMessage && !earlier.subfailures?.length && !failsAlike(test, earlier)) return test;
    const subfailures = newSubfailures(test, earlier);
    return subfailures.length > 0 ? { ...test, subfailures } : [];
  });
}

/** For each failing test of one run, the same test in another run, if it fails there too. */
function pairFailures(tests: readonly TestResult[] = [], others: readonly TestResult[] = []) {
  const [failing, otherFailing] = [tests.filter(hasFailed), others.filter(hasFailed)];
  const pairs = new Map<TestResult, TestResult | undefined>(failing.map((test) => [test, undefined]));
  if (failing.length === 0 || otherFailing.length === 0) return pairs;

  const byId = new Map<string, { own: TestResult[]; others: TestResult[] }>();
  for (const { id } of [...failing, ...otherFailing])
    if (!byId.has(id)) byId.set(id, { own: [], others: [] });
  for (const test of tests) byId.get(test.id)?.own.push(test);
  for (const test of others) byId.get(test.id)?.others.push(test);
  const [gone, arrived] = [new Set<TestResult>(), new Set<TestResult>()];
  for (const { own, others } of byId.values()) {
    if (own.length === 0) for (const test of others) gone.add(test);
    if (others.length === 0) for (const test of own) arrived.add(test);
    // Node gives namesakes in different files one id, and mending one must not excuse breaking another.
    const keyOf = own.length > 1 || others.length > 1 ? signatureOf : () => '';
    const unpaired = groupBy(others.filter(hasFailed), keyOf);
    for (const test of own.filter(hasFailed)) pairs.set(test, unpaired.get(keyOf(test))?.shift());
  }

  // A test that has moved to another file has a new id. It is known by its name and message, if the old id is gone.
  const moved = groupBy(
    otherFailing.filter((test) => gone.has(test)),
    nameAndMessageOf,
  );
  if (moved.size > 0)
    for (const test of failing.filter((each) => arrived.has(each)))
      pairs.set(test, moved.get(nameAndMessageOf(test))?.shift());
  return pairs;
}

function failsAlike(test: TestResult, other: TestResult): boolean {
  const isSame = test.name === other.name && test.message === other.message;
  return isSame || nameAndMessageOf(test) === nameAndMessageOf(other);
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

/** The tests of a baseline, with the failures that have since gone missing. */
export function knownTests({
  tests = [],
  absent = [],
}: Pick<Baseline, 'tests' | 'absent'> = {}): TestResult[] {
  return absent.length > 0 ? [...tests, ...absent] : tests;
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
    tests: unlessSame(
      baseline.tests,
      baseline.tests
        ?.filter((test) => !cleared.has(test))
        .map((test) => withoutMended(test, pairs?.get(test))),
    ),
    findings: now.isPartial
      ? baseline.findings
      : unlessSame(baseline.findings, baseline.findings && stillFound(baseline.findings, findings)),
  };
}

/** The new list, or the old one if it has the same items, which then need not be packed again. */
function unlessSame<Item>(old: Item[] | undefined, next: Item[] | undefined): Item[] | undefined {
  return old?.length === next?.length && old?.every((item, at) => item === next?.[at]) ? old : next;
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
