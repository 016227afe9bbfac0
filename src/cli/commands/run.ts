import { type Command, Option } from 'commander';
import { jsonOption, toDurationMs, toText } from '../arguments.ts';
import type { OutputOptions } from '../print.ts';
import { reportDecision } from '../report-decision.ts';

const HOUR_MS = 60 * 60_000;

interface Options extends OutputOptions {
  message?: string;
  allowDirty?: boolean;
  timeout: number;
}

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .summary('run an agent, then commit its change or roll it back')
    .description(
      'Runs an agent, then the gates. A green change is committed; any other is kept as an attempt and rolled back.',
    )
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the agent and its arguments')
    .option('-m, --message <text>', 'the task, for the log and the commit (default: the command)', toText)
    .option('--allow-dirty', 'start with uncommitted edits, and leave a green change uncommitted')
    .addOption(
      new Option('--timeout <time>', 'how long the agent may take')
        .argParser(toDurationMs)
        .default(HOUR_MS, '1h'),
    )
    .addOption(jsonOption())
    .passThroughOptions()
    .addHelpText(
      'after',
      '\nExample:\n  qgate run -m "Fix the parser" -- claude -p "Fix the parser" --permission-mode acceptEdits',
    )
    .action(async (command: string[], options: Options) => {
      const { run } = await import('../../engine/run.ts');
      const { message, allowDirty = false, timeout: timeoutMs } = options;
      await reportDecision(options, (caller) => run({ ...caller, command, message, allowDirty, timeoutMs }));
    });
}
