import { type Command, Option } from 'commander';
import { AGENT_NAMES, type AgentName } from '../../config/agent.ts';
import { ConfigError } from '../../errors.ts';
import type { RunOptions } from '../../workflows/run/run.ts';
import { choiceOption, jsonOption, toDurationMs, toText } from '../arguments.ts';
import { type OutputOptions, printResult } from '../print.ts';
import { renderDecision } from '../render/decision.ts';
import { reportDecision } from '../report-decision.ts';

const HOUR_MS = 60 * 60_000;

interface RunFlags extends OutputOptions {
  agent?: AgentName;
  message?: string;
  allowDirty?: boolean;
  worktree?: boolean;
  branch?: string;
  timeout: number;
}

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .summary('run an agent, then commit its change or roll it back')
    .description(
      'Runs an agent, then the gates. A green change is committed; any other is kept as an attempt and rolled back.',
    )
    .usage('[options] --agent <name> <task>\n       qgate run [options] -- <command...>')
    .argument('<command...>', 'the agent and its arguments; with --agent, its task')
    .addOption(choiceOption('--agent <name>', 'the agent program to give the task to', AGENT_NAMES))
    .option('-m, --message <text>', 'what the log and the commit say (default: the task or command)', toText)
    .option('--worktree', 'work in a workspace, from HEAD, and put a green change on a new branch')
    .addOption(
      new Option('--branch <name>', 'what to call that branch (default: after the task)')
        .argParser(toText)
        .implies({ worktree: true }),
    )
    .addOption(
      new Option(
        '--allow-dirty',
        'start with uncommitted edits, and leave a green change uncommitted',
      ).conflicts(['worktree', 'branch']),
    )
    .addOption(
      new Option('--timeout <time>', 'how long the agent may take')
        .argParser(toDurationMs)
        .default(HOUR_MS, '1h'),
    )
    .addOption(jsonOption())
    .passThroughOptions()
    .action(async (words: string[], options: RunFlags) => {
      const { run } = await import('../../workflows/run/run.ts');
      const work = toWork(words, options.agent);
      const { message, allowDirty = false, timeout: timeoutMs } = options;
      const isolation = options.worktree ? { branch: options.branch } : undefined;
      await reportDecision(options, (caller) =>
        run({ ...caller, work, message, allowDirty, timeoutMs, isolation }),
      );
    });
  // A task has no options of its own, so those after it are ours.
  command.on('option:agent', () => command.passThroughOptions(false));
}

function toWork(words: string[], cli: AgentName | undefined): RunOptions['work'] {
  if (cli === undefined) return { command: words };
  const [prompt = '', ...rest] = words;
  if (prompt.trim() === '' || rest.length > 0) {
    throw new ConfigError(
      `Give the task as one argument, in quotes: qgate run --agent ${cli} "Fix the parser"`,
    );
  }
  return { cli, prompt };
}

export function addRecoverCommand(program: Command): void {
  program
    .command('recover')
    .summary('finish a run that was killed')
    .description(
      'Finishes a run that was killed: keeps whatever is in the tree as an attempt, then rolls back.',
    )
    .addOption(jsonOption())
    .action(async (options: OutputOptions) => {
      const { recoverRuns } = await import('../../workflows/run/recover.ts');
      const decisions = await recoverRuns(process.cwd());
      const result = { recovered: decisions.length > 0, decision: decisions[0] ?? null, decisions };
      printResult(result, options, (_, paint) =>
        decisions.length > 0
          ? decisions.flatMap((decision) => [
              paint(`Recovered the run ${decision.session}.`),
              ...renderDecision(decision, paint),
            ])
          : ['There is nothing to recover.'],
      );
    });
}
