import { qgateHome } from '../config/home.ts';
import type { Check } from '../decision/decision.ts';
import { describeEnding } from '../process/describe.ts';
import { usefulEnd } from '../process/plain-text.ts';
import { type Command, type CommandOptions, type CommandResult, runCommand } from '../process/run-command.ts';
import { CommandLog } from '../store/command-log.ts';
import type { Job } from './job.ts';

/** Runs a command for a job and reports it as a check. */
export function checkCommand(
  job: Job,
  name: string,
  command: Command,
  options: CommandOptions,
): Promise<Check> {
  return checkWork(job, name, async (log) => {
    const result = await runCommand(command, {
      ...options,
      signal: job.signal,
      onOutput(chunk) {
        log(chunk);
        options.onOutput?.(chunk);
      },
    });
    return { ...result, failure: result.exitCode === 0 ? null : describeEnding(result) };
  });
}

type Work = Pick<CommandResult, 'ending' | 'output' | 'durationMs'> & { failure: string | null };

/** Reports what a process did as a check. A failure keeps its log. */
export async function checkWork(
  job: Job,
  name: string,
  work: (log: (chunk: Buffer) => void) => Promise<Work>,
): Promise<Check> {
  const log = new CommandLog(qgateHome(), `${job.id}-${name}`);
  const { ending, output, durationMs, failure } = await work((chunk) => log.write(chunk));
  if (failure === null) {
    log.discard();
    return { ...passedCheck(name), durationMs };
  }
  const check = { ...skippedCheck(name, failure), durationMs, log: log.keep() };
  if (ending.kind === 'cancelled') return check;
  return { ...check, status: 'fail', score: 0, output: usefulEnd(output) };
}

export function passedCheck(name: string): Check {
  return { name, status: 'pass', score: 1, reason: 'passed', cached: false, durationMs: 0 };
}

export function skippedCheck(name: string, reason: string): Check {
  return { name, status: 'skip', score: null, reason, cached: false, durationMs: 0 };
}
