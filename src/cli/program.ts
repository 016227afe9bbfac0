import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { ConfigError, hasCode, messageOf, QgateError } from '../errors.ts';
import { addApprovalCommands } from './commands/approvals.ts';
import { addAttemptsCommand } from './commands/attempts.ts';
import { addBaselineCommand } from './commands/baseline.ts';
import { addCheckCommand } from './commands/check.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addHookCommand } from './commands/hook.ts';
import { addInitCommand } from './commands/init.ts';
import { addLogCommand } from './commands/log.ts';
import { addRecoverCommand } from './commands/recover.ts';
import { addReviewCommand } from './commands/review.ts';
import { addRunCommand } from './commands/run.ts';
import { addScoreCommand } from './commands/score.ts';
import { addTrustCommand } from './commands/trust.ts';
import { addUninstallCommand } from './commands/uninstall.ts';
import { EXIT_REFUSED } from './exit-codes.ts';
import { printError, printJson } from './print.ts';

const EPILOGUE = `
Start with \`qgate init --host NAME\`, or \`qgate init\` and \`qgate run -- YOUR AGENT\`.

Exit codes: 0 pass or suggest, 1 block, 2 bad usage or configuration,
3 needs approval, 4 released or unverified.`;

/** Runs a command line. Each command loads its share of the engine only once it is chosen. */
export async function runProgram(args: string[]): Promise<void> {
  // A reader that leaves early, as `head` does, must not end a run between its commit and its record.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', ignoreClosedReader);

  const program = new Command('qgate')
    .description('A quality gate for AI agents: checks their work, and loses none of it.')
    .version(version)
    .addHelpText('after', EPILOGUE)
    .showHelpAfterError('(add --help for usage)')
    .hook('preAction', requireCurrentFolder)
    .enablePositionalOptions()
    .exitOverride();
  for (const addCommand of [
    addInitCommand,
    addCheckCommand,
    addRunCommand,
    addAttemptsCommand,
    addRecoverCommand,
    addBaselineCommand,
    addScoreCommand,
    addReviewCommand,
    addApprovalCommands,
    addLogCommand,
    addTrustCommand,
    addDoctorCommand,
    addUninstallCommand,
    addHookCommand,
  ]) {
    addCommand(program);
  }

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    reportFailure(
      error,
      args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json'),
    );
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

function reportFailure(error: unknown, json: boolean): void {
  let code = 'USAGE_ERROR';
  if (error instanceof QgateError) {
    code = error.code;
    printError(error.message);
  } else if (!(error instanceof CommanderError)) {
    code = 'UNEXPECTED';
    const isSystemError = error instanceof Error && 'code' in error;
    printError((!isSystemError && error instanceof Error && error.stack) || messageOf(error));
  }
  if (json) printJson({ error: { code, message: messageOf(error) } });
}

function ignoreClosedReader(error: Error): void {
  if (!hasCode(error, 'EPIPE', 'EIO')) process.exitCode = EXIT_REFUSED;
}
