import type { Command } from 'commander';
import { HOST_NAMES } from '../../hosts/registry.ts';

/** Only its help. `main.ts` runs the command itself, without loading this parser. */
export function addHookCommand(program: Command): void {
  program
    .command('hook')
    .description("answer an agent program's hook; `init --host` installs it")
    .argument('<host>', HOST_NAMES.join(', '))
    .option('--deadline <time>', "when to give up; by default, just inside the host's usual time-out");
}
