import type { Command } from 'commander';
import { jsonOption, toList } from '../arguments.ts';
import type { OutputOptions } from '../print.ts';
import { reportDecision } from '../report-decision.ts';

interface Options extends OutputOptions {
  fix?: boolean;
  only?: string[];
  cache: boolean;
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('run the gates on the working tree')
    .option('--fix', "run a red gate's autofixCmd, then check again")
    .option('--only <name>', 'run just this gate; may be repeated', toList)
    .option('--no-cache', 'run even the gates that already passed on this content')
    .addOption(jsonOption())
    .action(async (options: Options) => {
      const { check } = await import('../../engine/check.ts');
      const { fix = false, only = [], cache } = options;
      await reportDecision(options, (caller) => check({ ...caller, fix, only, cache }));
    });
}
