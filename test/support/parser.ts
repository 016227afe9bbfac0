import { Command } from 'commander';
import { vi } from 'vitest';
import { runProgram } from '../../src/cli/program.ts';

/** The real parser of the command line, with no command's work behind it. */
export async function createParser() {
  const parse = vi.spyOn(Command.prototype, 'parseAsync').mockResolvedValue(new Command());
  await runProgram([]);
  const program: Command = parse.mock.contexts.at(-1);
  parse.mockRestore();
  const below = ({ commands }: Command) => commands.flatMap((command) => [command, ...below(command)]);
  const printed: string[] = [];
  const print = (text: string) => void printed.push(text);
  for (const command of below(program)) {
    command.configureOutput({ writeOut: print, writeErr: print });
    if (command.commands.length === 0) command.action(() => {});
  }
  return { program, commands: below(program), printed };
}
