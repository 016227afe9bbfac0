import type { GateConfig } from '../../config/config.ts';
import { qgateHome } from '../../config/home.ts';
import type { Check } from '../../decision/decision.ts';
import { passedCheck, skippedCheck } from '../../pipeline/check-command.ts';
import { type Job, projectPath } from '../../pipeline/job.ts';
import { describeEnding } from '../../process/describe.ts';
import { usefulEnd } from '../../process/plain-text.ts';
import { type CommandResult, runCommand } from '../../process/run-command.ts';
import { CommandLog } from '../../store/command-log.ts';
import type { Assessment } from '../baseline/assess.ts';
import { countFlakes } from '../baseline/baselines.ts';
import { type Baseline, type GateRun, hasFailed, knownTests, matchById } from '../baseline/gate-run.ts';
import type { Prepared } from '../prepare-gate.ts';
import { describeFailures } from './describe-failures.ts';
import { watchReports } from './report-files.ts';

const FLAKES_NAMED = 5;

export interface Trial {
  check: Check;
  /** Absent if the run was cancelled. */
  measurement?: GateRun;
}

/** Runs a gate, again if it is red and has `retries`, and judges it against the past. */
export async function runWithRetries(
  job: Job,
  gate: Prepared<GateConfig>,
  past: Baseline | undefined,
): Promise<Trial> {
  const first = await runOnce(job, gate, past);
  let durationMs = first.check.durationMs;
  if (first.check.status !== 'fail') return first;

  const failed = first.failures.filter((failure) => 'status' in failure);
  for (let retry = 1; retry <= (gate.retries ?? 0); retry++) {
    const { check, measurement } = await runOnce(job, gate, past);
    durationMs += check.durationMs;
    if (check.status === 'skip') break;
    // A test that is merely absent the second time has not passed.
    const passed = measurement?.tests?.filter(({ status }) => status === 'passed') ?? [];
    if (check.status === 'pass' && matchById(failed, passed).unmatched.length === 0) {
      const flaky = failed.length > 0 ? failed.map(({ name }) => name) : [gate.name];
      const named = countFlakes(job, gate.name, flaky).map(
        (times, index) => `${flaky[index]}${times > 1 ? ` (${times} times now)` : ''}`,
      );
      const reason = `${check.reason} on retry ${retry}; flaky: ${named.slice(0, FLAKES_NAMED).join(', ')}`;
      return { check: { ...check, reason, durationMs, flaky }, measurement };
    }
  }
  return { ...first, check: { ...first.check, durationMs } };
}

async function runOnce(
  job: Job,
  gate: Prepared<GateConfig>,
  past: Baseline | undefined,
): Promise<Trial & Pick<Assessment, 'failures'>> {
  const { name, cwd, timeout } = gate;
  const log = new CommandLog(qgateHome(), `${job.id}-${name}`);
  const reports = await watchReports(gate);
  try {
    const options = { cwd, timeoutMs: timeout, env: reports.env, signal: job.signal };
    const result = await runCommand(reports.command, { ...options, onOutput: (chunk) => log.write(chunk) });
    const { ending, output, durationMs } = result;
    if (ending.kind === 'cancelled') {
      return {
        check: { ...skippedCheck(name, describeEnding(result)), durationMs, log: log.keep() },
        failures: [],
      };
    }

    const { measurement, assessment } = await judgeRun(job, gate, { result, ...reports.collect(), past });
    const { problem, failures, excused } = assessment;
    const excuse = excused > 0 ? `, with ${excused} known failure${excused === 1 ? '' : 's'} excused` : '';
    const check = { ...passedCheck(name), durationMs, ...(excused > 0 && { excused }) };
    if (problem === null) {
      log.discard();
      return { check: { ...check, reason: `passed${excuse}` }, measurement, failures };
    }
    const reason = failures.length === 0 && wasRed(past) ? `${problem}${ALREADY_RED}` : problem + excuse;
    const details =
      failures.length > 0
        ? describeFailures(failures, { root: projectPath(job.project), cwd })
        : usefulEnd(output);
    return {
      check: { ...check, status: 'fail', score: 0, reason, output: details, log: log.keep() },
      measurement,
      failures,
    };
  } finally {
    reports.dispose();
  }
}

interface Run {
  result: CommandResult;
  files: string[];
  flaw?: string;
  past: Baseline | undefined;
}

/** Goes by the reports if the run left sound ones, and otherwise by how it ended. */
async function judgeRun(
  job: Job,
  gate: GateConfig,
  { result, files, flaw, past }: Run,
): Promise<{ measurement: GateRun; assessment: Assessment }> {
  const { ending, exitCode, output } = result;
  const hasExited = ending.kind === 'exited';
  if (hasExited && files.length > 0 && !flaw) {
    const { judgeReports } = await import('./read-reports.ts');
    return judgeReports(job, gate, { files, exitCode, output, past });
  }
  const problem = [exitCode !== 0 && describeEnding(result), hasExited && flaw]
    .filter(Boolean)
    .join(', and ');
  return {
    measurement: { exitCode, flaw: hasExited ? flaw : problem },
    assessment: { problem: problem || null, failures: [], excused: 0 },
  };
}

export const ALREADY_RED = ' (it was already red before this change)';

/** Whether a gate was red for a reason that no list of failures accounts for. */
export function wasRed(past: GateRun | undefined): boolean {
  if (!past) return false;
  return (
    past.flaw !== undefined ||
    (past.exitCode !== 0 && !knownTests(past).some(hasFailed) && !past.findings?.length)
  );
}
