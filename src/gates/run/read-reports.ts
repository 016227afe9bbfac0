import { dirname } from 'node:path';
import { messageOf } from '../../errors.ts';
import { treeOfFiles } from '../../git/save-snapshot.ts';
import { hasObject } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { readChanges } from '../../integrity/read-changes.ts';
import { findWithdrawn } from '../../integrity/results/find-withdrawn.ts';
import { plainText } from '../../process/plain-text.ts';
import type { Command, CommandResult } from '../../process/run-command.ts';
import { buildFailuresIn, foldersWithFailures } from '../../reports/build-output.ts';
import { missedThresholdsIn, withoutWorsened } from '../../reports/missed-thresholds.ts';
import { readReport } from '../../reports/read-report.ts';
import { relativizer } from '../../reports/relativizer.ts';
import type { Report, TestResult } from '../../reports/report.ts';
import { type Assessment, assess } from '../baseline/assess.ts';
import { type Baseline, type GateRun, hasFailed } from '../baseline/gate-run.ts';
import type { ProjectGate } from '../project-gate.ts';
import { findUncheckedThreshold } from './find-unchecked-threshold.ts';
import type { WrittenReports } from './report-files.ts';
import { comparableTo } from './selected-tests.ts';

/** A run, and how it is judged against a baseline or none. */
export interface ReadRun {
  run: GateRun;
  assessAgainst(baseline?: Baseline): Promise<Assessment>;
}

/** Reads a run from its reports, or from the failure of its build. Undefined if it has neither to go by. */
export async function readReports(
  gate: ProjectGate,
  { exitCode, output }: CommandResult,
  written: WrittenReports,
  isPartial: boolean | undefined,
): Promise<ReadRun | undefined> {
  const { root, folder } = gate.project;
  // With exit code 0, an error in the output is one that a test printed.
  const printed = `${written.notices}\n${exitCode === 0 ? '' : output}`;
  const causes = buildFailuresIn(printed, relativizer(root ?? folder));
  if (causes.length === 0 && written.invalidReason) return undefined;

  const incompleteReason =
    reasonToDoubt(gate.cmd, output) ??
    (exitCode === 0
      ? undefined
      : ((await import('./find-unreported-step.ts')).findUnreportedStep(gate) ??
        findUncheckedThreshold(gate, printed)));
  const run: GateRun = {
    exitCode,
    incompleteReason,
    isPartial,
    ...(causes.length > 0
      ? { invalidReason: 'did not run properly: the build failed outside its tests', tests: causes }
      : measureReports(written.files, exitCode === 0 ? written.notices : '', root ?? folder, gate.cmd)),
  };
  // For the same errors, an incremental tsc exits 2 the first time and 1 from then on.
  if (exitCode === 2 && run.findings?.some(({ rule }) => /^TS\d+$/.test(rule ?? ''))) run.exitCode = 1;
  const misses = exitCode === 0 ? [] : missedThresholdsIn(printed, relativizer(root ?? folder));
  if (misses.length > 0 && !run.invalidReason) run.findings = [...(run.findings ?? []), ...misses];
  const assessAgainst = (whole?: Baseline) => {
    const baseline = whole && {
      ...whole,
      tests: whole.tests && comparableTo(run, whole.tests),
      findings: whole.findings && withoutWorsened(whole.findings, misses),
    };
    const removedAmong = async (tests: TestResult[]) =>
      root && baseline?.tree ? withdrawnSince(tests, root, baseline.tree) : [];
    return assess(gate, run, { baseline, removedAmong });
  };
  return { run, assessAgainst };
}

async function withdrawnSince(
  tests: readonly TestResult[],
  root: string,
  tree: string,
): Promise<TestResult[]> {
  const worktree = Worktree.open(root);
  if (!hasObject(worktree, tree)) return [];
  return findWithdrawn(tests, readChanges(worktree, tree, treeOfFiles(worktree)));
}

const FAIL_FAST_FLAG =
  /(?:^|\s|\bGOFLAGS=["']?)(--bail|--exitfirst|--maxfail|--fail-fast|--?failfast|--stop-on-\w+)(?![\w-])(?![= ](?:0|false|999999)\b)|\bpytest\b.*\s-[qvs]*x[qvs]*(?!\S)/;
/** How pytest, TAP, nextest, ava and Maven say that they gave up. */
const GAVE_UP =
  /!+ (?:stopping after \d+ failures?|Interrupted)|^Bail out!|tests? (?:was|were) not run due to|--fail-fast`? is on|^\[INFO\] .* SKIPPED$/m;
/** Without `--continue`, Gradle leaves out the modules after one that fails. */
const MODULE_FAILED = /^Execution failed for task ':[^':]+:/m;
/** The line of Vitest's or Bun's summary that counts unhandled errors, which its report may leave out. */
const UNHANDLED = /^ +(?:Errors {2})?\d+ errors?$/m;

/** What the reports of one run add up to. */
function measureReports(files: string[], notices: string, root: string, cmd: Command): Partial<GateRun> {
  let reports: Report[];
  try {
    reports = files.map((file) => readReport(file, { root }));
  } catch (error) {
    return { invalidReason: `wrote a report that cannot be read: ${messageOf(error).replace(/\.$/, '')}` };
  }
  const testLists = reports.flatMap((report) => ('tests' in report ? [report.tests] : []));
  const findingLists = reports.flatMap((report) => ('findings' in report ? [report.findings] : []));
  const coverage = reports.flatMap(({ summary }) => ('linesTotal' in summary ? [summary] : []));
  const lines = (key: 'linesCovered' | 'linesTotal') =>
    coverage.reduce((sum, summary) => sum + summary[key], 0);

  const tests = testLists.length > 1 ? testLists.flat() : testLists[0];
  const fault =
    reports.find((report) => report.fault !== undefined)?.fault ??
    findUnreportedFailure(
      notices,
      files.filter((_, index) => hasFailingTest(reports[index])),
      root,
    );
  const hasRunNone = tests?.every(({ status }) => status === 'skipped');
  return {
    invalidReason:
      fault === undefined ? (hasRunNone ? 'ran no test' : undefined) : `did not run properly: ${fault}`,

    countsWarnings: /--max-warnings|--error-on-warnings/.test(`${cmd}`) || undefined,
    tests,
    findings: findingLists.length > 1 ? findingLists.flat() : findingLists[0],
    coveragePercent:
      lines('linesTotal') > 0 ? (100 * lines('linesCovered')) / lines('linesTotal') : undefined,
  };
}

function hasFailingTest(report: Report | undefined): boolean {
  return report !== undefined && 'tests' in report && report.tests.some(hasFailed);
}

/** Maven exits 0 when it is told to go on after a failure, so one that no report holds would pass unseen. */
function findUnreportedFailure(notices: string, failingReports: string[], root: string): string | undefined {
  const relativize = relativizer(root);
  const reported = new Set(failingReports.map((file) => relativize(dirname(file))));
  const folder = foldersWithFailures(relativize(notices)).find((each) => !reported.has(each));
  return folder && `Maven names failures in ${folder}, and the gate's reports hold none from there`;
}

function reasonToDoubt(cmd: Command, output: string): string | undefined {
  const written = [cmd].flat().join(' ');
  const line = /\bgo test\b/.test(written) ? `${written} ${process.env.GOFLAGS ?? ''}` : written;
  const skipsModules = MODULE_FAILED.test(output) && !line.includes('--continue');
  if (FAIL_FAST_FLAG.test(line) || GAVE_UP.test(output) || skipsModules) return 'the run stops at a failure';
  return UNHANDLED.test(plainText(output)) ? 'an error was thrown outside any test' : undefined;
}
