import { fieldsOf, stringOf } from '../json.ts';
import { mergeRepeats } from '../merge-repeats.ts';
import type { Relativize } from '../relativizer.ts';
import { type Report, type Subfailure, type TestResult, testReport } from '../report.ts';
import { buildErrorsIn, crashIn, failuresIn, hasCrashed, printedIn } from './go-output.ts';

const EVENT = /^[ \t]*\{(?=[^{\n]*"Action":)(?=[^{\n]*"(?:Package|ImportPath)":)/m;
/** Go before 1.24 may write this line as it stands, outside any event. */
const UNBUILT = /^FAIL\s+(\S+) \[(?:build|setup) failed\]\s*$/m;
/** What Go prints around the output of a test, and of a package. */
const TEST_FRAME = /^\s*(?:=== [A-Z]+ |--- [A-Z]+: )/;
const PACKAGE_FRAME = /^(?:(?:FAIL|ok|\?) *\t|coverage: |exit status 1\n|-test\.shuffle )/;
/** A test program prints this once it has run all of its tests. */
const CLOSING_LINE = /^(?:PASS|FAIL)\n?$/;

const STATUSES = new Map<string, TestResult['status']>([
  ['pass', 'passed'],
  ['fail', 'failed'],
  ['skip', 'skipped'],
]);

/** An event of `go doc test2json`, or of `go help buildjson`. */
interface GoEvent {
  action: string;
  /** The import path of the package that is tested, or the name of what is built. */
  subject: string;
  test?: string;
  output: string;
  failedBuild?: string;
}

interface TestRun {
  name: string;
  output: string;
  /** Absent until it has ended. */
  status?: TestResult['status'];
  isPaused?: boolean;
  hasFailedSubtest?: boolean;
}

interface PackageRun {
  path: string;
  tests: TestRun[];
  /** With `-count`, a name has several runs. */
  latest: Map<string, TestRun>;
  /** What it printed outside any test: since the closing line, if it has come to that. */
  output: string;
  hasClosingLine?: boolean;
  status?: TestResult['status'];
  /** Which build kept it from running. It is empty before Go 1.24, which does not say. */
  failedBuild?: string;
}

export function isGoTest(text: string): boolean {
  return EVENT.test(text) || UNBUILT.test(text);
}

/** Reads the output of `go test -json`. */
export function readGoTest(text: string, relativize: Relativize): Report {
  const { packages, builds } = gather(text);
  const causes: TestResult[] = [];
  let fault: string | undefined;

  const records = packages.flatMap((run) => {
    if (run.failedBuild !== undefined) {
      fault ??= `A package could not be built: ${run.path}`;
      const output = builds.get(run.failedBuild);
      // Every package that imports a broken one fails with it, and its errors are listed once.
      builds.delete(run.failedBuild);
      if (output !== undefined) causes.push(failing(run, run.path, buildErrorsIn(relativize(output))));
      return [];
    }
    if (isAccountedFor(run)) return resultsOf(run, run.tests, relativize);

    const culprit = findCulprit(run);
    const name = culprit?.name ?? run.path;
    fault ??= `Tests could not be run to their end: ${name}`;
    causes.push(failing(run, name, crashIn(relativize((culprit?.output ?? '') + run.output), run.path)));
    const others = run.tests.filter((test) => test !== culprit);
    return resultsOf({ ...run, output: '' }, others, relativize);
  });
  const errored = causes.map((cause): TestResult => ({ ...cause, status: 'errored' }));
  return testReport('go-test', [...errored, ...mergeRepeats(records)], fault);
}

/** Sorts the events, which are interleaved, by package and test. Lines that are not JSON are the output of an unnamed build. */
function gather(text: string) {
  const packages: PackageRun[] = [];
  const open = new Map<string, PackageRun>();
  const builds = new Map([['', '']]);

  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    const event = parseEvent(line.trimEnd());
    const { action, subject, output, failedBuild } = event;
    if (action === 'build-output') builds.set(subject, (builds.get(subject) ?? '') + output);
    if (action === '' || action.startsWith('build-')) continue;

    let run = open.get(subject);
    if (!run || action === 'start') {
      run = { path: subject, tests: [], latest: new Map(), output: '' };
      packages.push(run);
      open.set(subject, run);
    }
    if (event.test !== undefined) addToTest(run, event.test, event);
    else if (CLOSING_LINE.test(output)) Object.assign(run, { hasClosingLine: true, output: '' });
    else if (UNBUILT.test(output)) run.failedBuild = '';
    else if (!PACKAGE_FRAME.test(output)) run.output += output;

    if (event.test === undefined && STATUSES.has(action)) {
      run.status = STATUSES.get(action);
      run.failedBuild = failedBuild ?? run.failedBuild;
      open.delete(subject);
    }
  }
  return { packages, builds };
}

function parseEvent(line: string): GoEvent {
  if (!/^\s*\{\s*"/.test(line)) {
    const unbuilt = UNBUILT.exec(line)?.[1];
    return unbuilt
      ? { action: 'fail', subject: unbuilt, output: '', failedBuild: '' }
      : { action: 'build-output', subject: '', output: `${line}\n` };
  }
  try {
    const { Action, Package, ImportPath, Test, Output, FailedBuild } = fieldsOf(JSON.parse(line));
    return {
      action: stringOf(Action) ?? '',
      subject: stringOf(Package) ?? stringOf(ImportPath) ?? '',
      test: stringOf(Test) || undefined,
      output: stringOf(Output) ?? '',
      failedBuild: stringOf(FailedBuild) || undefined,
    };
  } catch {
    throw new Error('it is truncated, or has an event of `go test -json` that is not whole. Write it again');
  }
}

function addToTest(run: PackageRun, name: string, { action, output }: GoEvent): void {
  let test = run.latest.get(name);
  if (!test || action === 'run') {
    test = { name, output: '' };
    run.tests.push(test);
    run.latest.set(name, test);
  }
  if (!TEST_FRAME.test(output)) test.output += output;
  if (action === 'pause' || action === 'cont') test.isPaused = action === 'pause';
  if (test.status !== 'failed') test.status = STATUSES.get(action) ?? test.status;
  if (action !== 'fail') return;
  // The name of a subtest may hold a slash itself, so any part before one may be its parent's.
  for (const { index } of name.matchAll(/\//g)) {
    const parent = run.latest.get(name.slice(0, index));
    if (parent) parent.hasFailedSubtest = true;
  }
}

/** Whether the package ran all of its tests, and they explain how it ended. */
function isAccountedFor({ status, hasClosingLine, tests }: PackageRun): boolean {
  // A benchmark that passes has no last event.
  const haveAllEnded = tests.every((test) => test.status || test.name.startsWith('Benchmark'));
  if (status !== 'failed') return status !== undefined && (hasClosingLine || haveAllEnded);
  return Boolean(hasClosingLine) && haveAllEnded && tests.some((test) => test.status === 'failed');
}

/** The test that was running when its package ended. */
function findCulprit({ tests }: PackageRun): TestRun | undefined {
  return (
    tests.findLast(({ status, output }) => status !== 'passed' && hasCrashed(output)) ??
    tests.findLast(({ status, isPaused }) => !status && !isPaused)
  );
}

function resultsOf(run: PackageRun, tests: TestRun[], relativize: Relativize): TestResult[] {
  // `TestMain` may fail after the tests, and only what it prints then tells that from their failures.
  const afterwards = printedIn(relativize(run.output)).slice(-1);
  return tests.flatMap(({ name, output, status, hasFailedSubtest }): TestResult | [] => {
    if (status !== 'failed') return status ? { id: `${run.path} > ${name}`, name, status } : [];
    const own = failuresIn(relativize(output));
    if (own.length === 0 && hasFailedSubtest) return [];
    return failing(run, name, [...(own.length > 0 ? own : [{ message: '' }]), ...afterwards]);
  });
}

function failing({ path }: PackageRun, name: string, failures: Subfailure[]): TestResult {
  const id = name === path ? path : `${path} > ${name}`;
  const subfailures = failures.length > 1 ? failures : [];
  return { id, name, status: 'failed', message: '', ...failures[0], subfailures };
}
