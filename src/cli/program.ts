import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { QgateError } from '../errors.ts';
import { addApprovalCommands } from './commands/approvals.ts';
import { addAttemptsCommand } from './commands/attempts.ts';
import { addBaselineCommand, addCheckCommand } from './commands/check.ts';
import { addLogCommand } from './commands/log.ts';
import { addMergeCommand } from './commands/merge.ts';
import { addPauseCommands } from './commands/pause.ts';
import { addReviewCommand } from './commands/review.ts';
import { addRecoverCommand, addRunCommand } from './commands/run.ts';
import { addScoreCommand } from './commands/score.ts';
import { addServeCommand } from './commands/serve.ts';
import {
  addDoctorCommand,
  addHookCommand,
  addInitCommand,
  addTrustCommand,
  addUninstallCommand,
} from './commands/setup.ts';
import { addStatsCommands } from './commands/stats.ts';
import { addExamples } from './examples.ts';

const EPILOGUE = `
Start with \`qgate init --host NAME\`, or \`qgate init\` and \`qgate run -- YOUR AGENT\`.
Each command's --help has examples.

Exit codes: 0 pass or suggest, 1 block, 2 bad usage or configuration,
3 needs approval, 4 released or unverified.`;

/** Parses a command line and runs it. A command's workflow is loaded only if that command is chosen. */
export async function runProgram(args: string[]): Promise<void> {
  const program = new Command('qgate')
    .description('A quality gate for AI agents: checks their work, and loses none of it.')
    .version(version)
    .addHelpText('after', EPILOGUE)
    .showHelpAfterError('`qgate --help` lists the commands.')
    .enablePositionalOptions()
    .exitOverride();
  for (const addCommand of [
    addInitCommand,
    addCheckCommand,
    addRunCommand,
    addMergeCommand,
    addAttemptsCommand,
    addRecoverCommand,
    addBaselineCommand,
    addScoreCommand,
    addReviewCommand,
    addApprovalCommands,
    addLogCommand,
    addStatsCommands,
    addServeCommand,
    addTrustCommand,
    addPauseCommands,
    addDoctorCommand,
    addUninstallCommand,
    addHookCommand,
  ]) {
    addCommand(program);
  }
  addExamples(program);

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw new QgateError('USAGE_ERROR', error.message);
  }
}
