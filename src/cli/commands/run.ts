import { type Command, Option } from 'commander';
import { AGENT_NAMES, type AgentName } from '../../config/agent.ts';
import { ConfigError } from '../../errors.ts';
import type { RunOptions } from '../../workflows/run/run.ts';
import { choiceOption, jsonOption, toCount, toDurationMs, toText } from '../arguments.ts';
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
  tasks?: string;
  jobs?: number;
  resume?: boolean;
  stopAfter?: number;
}

export function addRunCommand(program: Command): void {
  const command: Command = program
    .command('run')
    .summary('run an agent, then commit its change or roll it back')
    .description(
      'run an agent, then the gates; a green change is committed, and any other is kept as an attempt and rolled back',
    )
    .usage(
      '[options] --agent <name> <task>\n       qgate run [options] -- <command...>\n       qgate run [options] --tasks <path> (--agent <name> | -- <command...>)',
    )
    .argument('[command...]', 'the agent and its arguments; with --agent, its task')
    .addOption(choiceOption('--agent <name>', 'the agent program to give the task to', AGENT_NAMES))
    .option('-m, --message <text>', 'what the log and the commit say (default: the task or command)', toText)
    .option('--worktree', 'work in a workspace, from HEAD, and put a green change on a new branch')
    .addOption(
      new Option('--branch <name>', 'the name of that branch (default: made from the task)')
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
    .addOption(
      new Option('--tasks <path>', 'run each task of a file or a folder in a workspace')
        .argParser(toText)
        .conflicts(['message', 'branch', 'allowDirty']),
    )
    .option('--jobs <n>', 'how many of those tasks run at once (default: 1)', toCount)
    .option('--resume', 'skip the tasks that have already ended')
    .option('--stop-after <time>', 'start no task once this much time has passed', toDurationMs)
    .addOption(jsonOption())
    .passThroughOptions()
    .action(async (words: string[], options: RunFlags) => {
      if (options.tasks !== undefined) return runEachTask(options.tasks, words, options);
      if (options.jobs ?? options.resume ?? options.stopAfter)
        throw new ConfigError(
          '--jobs, --resume and --stop-after are for a list of tasks. Name it with --tasks.',
        );
      if (words.length === 0) command.error("error: missing required argument 'command'");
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

async function runEachTask(path: string, command: string[], options: RunFlags): Promise<void> {
  const { agent: cli, timeout: timeoutMs, jobs = 1, resume = false, stopAfter: stopAfterMs } = options;
  if (cli ? command.length > 0 : command.length === 0)
    throw new ConfigError(
      'Say who does the tasks, with either --agent NAME or a command after --: qgate run --tasks tasks.md -- ./my-agent.sh',
    );
  const { reportTasks } = await import('../report-tasks.ts');
  await reportTasks(
    path,
    { agent: cli ? { cli } : { command }, timeoutMs, jobs, resume, stopAfterMs },
    options,
  );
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
    .description('finish a run that was killed: keep whatever is in the tree as an attempt, then roll back')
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
