import type { GateConfig } from '../../config/config.ts';
import { messageOf } from '../../errors.ts';
import { treeOfFiles } from '../../git/save-snapshot.ts';
import { Worktree } from '../../git/worktree.ts';
import { readChanges } from '../../integrity/read-changes.ts';
import { findWithdrawn } from '../../integrity/results/find-withdrawn.ts';
import type { Job } from '../../pipeline/job.ts';
import { projectPath } from '../../pipeline/job.ts';
import { plainText } from '../../process/plain-text.ts';
import type { Command } from '../../process/run-command.ts';
import { readReport } from '../../reports/read-report.ts';
import type { Report, TestResult } from '../../reports/report.ts';
import { assess } from '../baseline/assess.ts';
import type { Baseline, GateRun } from '../baseline/gate-run.ts';

interface Run {
  files: string[];
  exitCode: number;
  output: string;
  past: Baseline | undefined;
}

export async function judgeReports(
  { project }: Job,
  gate: GateConfig,
  { files, exitCode, output, past }: Run,
) {
  const measurement: GateRun = {
    exitCode,
    ...measureReports(files, projectPath(project), { cmd: gate.cmd, output }),
  };
  const removedAmong = (tests: TestResult[]) =>
    project.root && past?.tree ? withdrawnSince(tests, project.root, past.tree) : [];
  return { measurement, assessment: await assess(gate, measurement, { past, removedAmong }) };
}

function withdrawnSince(tests: readonly TestResult[], root: string, tree: string): TestResult[] {
  const worktree = Worktree.open(root);
  // Git may have collected the tree of an old baseline.
  if (worktree.ask(['cat-file', '-e', tree]) === null) return [];
  return findWithdrawn(tests, readChanges(worktree, tree, treeOfFiles(worktree)));
}

const FAIL_FAST_FLAG =
  /(?:^|\s)(--bail|--exitfirst|--maxfail|--fail-fast|--?failfast|--stop-on-\w+)(?![\w-])(?![= ](?:0|false)\b)|\bpytest\b.*\s-[qvs]*x[qvs]*(?!\S)/;
/** How pytest, TAP, nextest and ava say that they gave up. */
const GAVE_UP =
  /!+ (?:stopping after \d+ failures?|Interrupted)|^Bail out!|tests? (?:was|were) not run due to|--fail-fast`? is on/m;
/** The line of Vitest's summary that counts unhandled errors, which its report may leave out. */
const UNHANDLED = /^ +Errors {2}\d+ errors?$/m;
const LATER_STEP = /QGATE_REPORT(?!.*QGATE_REPORT).*&&/s;

/** What the reports of one run add up to. */
export function measureReports(
  files: readonly string[],
  root: string,
  run: { cmd: Command; output: string },
): Partial<GateRun> {
  let reports: Report[];
  try {
    reports = files.map((file) => readReport(file, { root }));
  } catch (error) {
    return { flaw: `wrote a report that cannot be read: ${messageOf(error).replace(/\.$/, '')}` };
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
    flaw: fault === undefined ? (hasRunNone ? 'ran no test' : undefined) : `did not run properly: ${fault}`,
    blindSpot: blindSpotOf(run),
    countsWarnings: /--max-warnings|--error-on-warnings/.test(`${run.cmd}`) || undefined,
    tests,
    findings: findingLists.length > 0 ? findingLists.flat() : undefined,
    coveragePercent:
      lines('linesTotal') > 0 ? (100 * lines('linesCovered')) / lines('linesTotal') : undefined,
  };
}

function blindSpotOf({ cmd, output }: { cmd: Command; output: string }): string | undefined {
  const line = [cmd].flat().join(' ');
  if (FAIL_FAST_FLAG.test(line) || GAVE_UP.test(output)) return 'the run stops at a failure';
  if (UNHANDLED.test(plainText(output))) return 'an error was thrown outside any test';
  return LATER_STEP.test(line) ? 'a failure keeps the step after && from running' : undefined;
}
