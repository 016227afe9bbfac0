import type { Command } from 'commander';
import { jsonOption, toList, toText } from '../arguments.ts';
import type { OutputOptions } from '../print.ts';
import { reportDecision } from '../report-decision.ts';

interface Options extends OutputOptions {
  fix?: boolean;
  only?: string[];
  cache: boolean;
  since?: string;
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('run the gates on the working tree')
    .option('--fix', "run a red gate's autofixCmd, then check again")
    .option('--since <ref>', "use that ref's configuration, and look for checks weakened since", toText)
    .option('--only <name>', 'run just this gate; may be repeated', toList)
    .option('--no-cache', 'run even the gates that already passed on this content')
    .addOption(jsonOption())
    .action(async (options: Options) => {
      const { check } = await import('../../engine/check.ts');
      const { fix = false, only = [], cache, since } = options;
      await reportDecision(options, (caller) => check({ ...caller, fix, only, cache, since }));
    });
}
