import { qgateHome } from '../config/home.ts';
import type { Check } from '../decision/decision.ts';
import { describeEnding } from '../process/describe.ts';
import { usefulEnd } from '../process/plain-text.ts';
import { type Command, type CommandOptions, runCommand } from '../process/run-command.ts';
import { CommandLog } from '../store/command-log.ts';
import type { Job } from './job.ts';

/** Runs a command for a job and reports it as a check. A failure keeps its log. */
export async function checkCommand(
  job: Job,
  name: string,
  command: Command,
  options: CommandOptions,
): Promise<Check> {
  const log = new CommandLog(qgateHome(), `${job.id}-${name}`);
  const result = await runCommand(command, {
    ...options,
    signal: job.signal,
    onOutput(chunk) {
      log.write(chunk);
      options.onOutput?.(chunk);
    },
  });
  const { durationMs } = result;
  if (result.exitCode === 0) {
    log.discard();
    return { ...passedCheck(name), durationMs };
  }
  const check = { ...skippedCheck(name, describeEnding(result)), durationMs, log: log.keep() };
  if (result.ending.kind === 'cancelled') return check;
  return { ...check, status: 'fail', score: 0, output: usefulEnd(result.output) };
}

export function passedCheck(name: string): Check {
  return { name, status: 'pass', score: 1, reason: 'passed', cached: false, durationMs: 0 };
}

export function skippedCheck(name: string, reason: string): Check {
  return { name, status: 'skip', score: null, reason, cached: false, durationMs: 0 };
}
