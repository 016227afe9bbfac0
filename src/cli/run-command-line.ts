import { ConfigError, hasCode, messageOf, QgateError } from '../errors.ts';
import { printError, printJson } from './print.ts';
import { EXIT_REFUSED } from './report-decision.ts';

const PLAIN_CHECK_FLAGS = ['--json', '--no-cache'];

/** Runs a command line, and turns whatever it throws into a message and an exit code. */
export async function runCommandLine(args: string[]): Promise<void> {
  // A reader that leaves early, as `head` does, must not end a run between its commit and its record.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', ignoreClosedReader);
  const [command, ...flags] = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined);
  const json = flags.includes('--json');

  try {
    requireCurrentFolder();
    // A plain `check` skips the parser, whose set-up would take a sixth of the time of a cached check.
    if (command === 'check' && args.slice(1).every((flag) => PLAIN_CHECK_FLAGS.includes(flag))) {
      await (await import('./report-check.ts')).reportCheck({ json, cache: !flags.includes('--no-cache') });
    } else {
      await (await import('./program.ts')).runProgram(args);
    }
  } catch (error) {
    const code = error instanceof QgateError ? error.code : 'UNEXPECTED';
    // The parser has printed its own complaint.
    if (code !== 'USAGE_ERROR') printError(describeFailure(error));
    if (json) printJson({ error: { code, message: messageOf(error) } });
    process.exitCode = EXIT_REFUSED;
  }
}

/** An agent, or its rollback, may remove the folder that the person's shell stands in. */
function requireCurrentFolder(): void {
  try {
    process.cwd();
  } catch (cause) {
    throw new ConfigError('The current folder has been removed. Change to one that exists.', { cause });
  }
}

/** An error without a code is a bug of ours, and its stack is what a report needs. */
function describeFailure(error: unknown): string {
  return (error instanceof Error && !('code' in error) && error.stack) || messageOf(error);
}

function ignoreClosedReader(error: Error): void {
  if (!hasCode(error, 'EPIPE', 'EIO')) process.exitCode = EXIT_REFUSED;
}
