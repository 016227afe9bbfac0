import { qgateHome } from '../config/home.ts';
import { failedCheck, passedCheck, skippedCheck } from '../decision/checks.ts';
import type { Check } from '../decision/decision.ts';
import { describeEnding } from '../process/describe.ts';
import { usefulEnd } from '../process/plain-text.ts';
import { type Command, type CommandOptions, type CommandResult, runCommand } from '../process/run-command.ts';
import { CommandLog } from '../store/command-log.ts';
import type { Job } from './job.ts';

interface Keeping {
  /** Whether a success keeps its log and the end of its output, as a failure always does. */
  keepsOutput?: boolean;
  /** Gets the output of a success. */
  onSuccess?: (output: string) => void;
}

/** Runs a command for a job and reports it as a check. */
export function checkCommand(
  job: Job,
  name: string,
  command: Command,
  { keepsOutput, onSuccess, ...options }: CommandOptions & Keeping,
): Promise<Check> {
  return checkWork(job, { name, command, keepsOutput, onSuccess }, async (log) => {
    const result = await runCommand(command, {
      ...options,
      env: { QGATE_SLOT: '0', ...job.env, ...options.env },
      signal: job.signal,
      onOutput(chunk) {
        log(chunk);
        options.onOutput?.(chunk);
      },
    });
    return { ...result, failure: result.exitCode === 0 ? null : describeEnding(result) };
  });
}

type ProcessResult = Pick<CommandResult, 'ending' | 'output' | 'durationMs'> & { failure: string | null };

/** Reports what a process did as a check. */
export async function checkWork(
  job: Job,
  { name, command, keepsOutput, onSuccess }: { name: string; command: Command } & Keeping,
  work: (log: (chunk: Buffer) => void) => Promise<ProcessResult>,
): Promise<Check> {
  const log = new CommandLog(qgateHome(), `${job.id}-${name}`, command);
  const { ending, output, durationMs, failure } = await work((chunk) => log.write(chunk));
  if (failure === null) onSuccess?.(output);
  if (failure === null && !keepsOutput) {
    log.discard();
    return { ...passedCheck(name), durationMs };
  }
  const details = { durationMs, log: log.keep() };
  if (failure === null) return { ...passedCheck(name), ...details, output: usefulEnd(output) };
  if (ending.kind === 'cancelled') return { ...skippedCheck(name, failure, 'interrupted'), ...details };
  const cause = ending.kind === 'timed-out' ? ending.kind : undefined;
  return { ...failedCheck(name, failure), ...details, cause, output: usefulEnd(output) };
}
