import { messageOf } from '../../errors.ts';
import { treeOfFiles } from '../../git/save-snapshot.ts';
import { hasObject } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { readChanges } from '../../integrity/read-changes.ts';
import { findWithdrawn } from '../../integrity/results/find-withdrawn.ts';
import { plainText } from '../../process/plain-text.ts';
import type { Command, CommandResult } from '../../process/run-command.ts';
import { readReport } from '../../reports/read-report.ts';
import type { Report, TestResult } from '../../reports/report.ts';
import { assess } from '../baseline/assess.ts';
import type { Baseline, GateRun } from '../baseline/gate-run.ts';
import type { ProjectGate } from '../project-gate.ts';
import { comparableTo } from './selected-tests.ts';

/** Reads the reports that a gate wrote, and judges the run by them. */
export async function assessReports(
  gate: ProjectGate,
  { exitCode, output }: CommandResult,
  files: string[],
  { baseline: whole, isPartial }: { baseline: Baseline | undefined; isPartial?: boolean },
) {
  const { root, folder } = gate.project;
  const incompleteReason =
    reasonToDoubt(gate.cmd, output) ??
    (exitCode === 0 ? undefined : (await import('./find-unreported-step.ts')).findUnreportedStep(gate));
  const run: GateRun = {
    exitCode,
    incompleteReason,
    isPartial,
    ...measureReports(files, root ?? folder, gate.cmd),
  };
  const baseline = whole?.tests ? { ...whole, tests: comparableTo(run, whole.tests) } : whole;
  const removedAmong = async (tests: TestResult[]) =>
    root && baseline?.tree ? withdrawnSince(tests, root, baseline.tree) : [];
  return { run, assessment: await assess(gate, run, { baseline, removedAmong }) };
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
  /(?:^|\s|\bGOFLAGS=["']?)(--bail|--exitfirst|--maxfail|--fail-fast|--?failfast|--stop-on-\w+)(?![\w-])(?![= ](?:0|false)\b)|\bpytest\b.*\s-[qvs]*x[qvs]*(?!\S)/;
/** How pytest, TAP, nextest and ava say that they gave up. */
const GAVE_UP =
  /!+ (?:stopping after \d+ failures?|Interrupted)|^Bail out!|tests? (?:was|were) not run due to|--fail-fast`? is on/m;
/** The line of Vitest's summary that counts unhandled errors, which its report may leave out. */
const UNHANDLED = /^ +Errors {2}\d+ errors?$/m;

/** What the reports of one run add up to. */
function measureReports(files: readonly string[], root: string, cmd: Command): Partial<GateRun> {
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

  const tests = testLists.length > 0 ? testLists.flat() : undefined;
  const fault = reports.find((report) => report.fault !== undefined)?.fault;
  const hasRunNone = tests?.every(({ status }) => status === 'skipped');
  return {
    invalidReason:
      fault === undefined ? (hasRunNone ? 'ran no test' : undefined) : `did not run properly: ${fault}`,

    countsWarnings: /--max-warnings|--error-on-warnings/.test(`${cmd}`) || undefined,
    tests,
    findings: findingLists.length > 0 ? findingLists.flat() : undefined,
    coveragePercent:
      lines('linesTotal') > 0 ? (100 * lines('linesCovered')) / lines('linesTotal') : undefined,
  };
}

function reasonToDoubt(cmd: Command, output: string): string | undefined {
  const written = [cmd].flat().join(' ');
  const line = /\bgo test\b/.test(written) ? `${written} ${process.env.GOFLAGS ?? ''}` : written;
  if (FAIL_FAST_FLAG.test(line) || GAVE_UP.test(output)) return 'the run stops at a failure';
  return UNHANDLED.test(plainText(output)) ? 'an error was thrown outside any test' : undefined;
}
