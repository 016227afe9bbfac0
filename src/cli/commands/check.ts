import type { Command } from 'commander';
import { jsonOption, toList, toText } from '../arguments.ts';
import type { CheckFlags } from '../report-check.ts';

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('run the gates on the working tree')
    .option('--fix', "run a red gate's autofixCmd, then check again")
    .option('--since <ref>', "use that ref's configuration, and look for checks weakened since", toText)
    .option('--only <name>', 'run just this gate; may be repeated', toList)
    .option('--no-cache', 'run even the gates that already passed on this content')
    .addOption(jsonOption())
    .action(async (flags: CheckFlags) => (await import('../report-check.ts')).reportCheck(flags));
}
