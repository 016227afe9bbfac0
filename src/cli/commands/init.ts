import type { Command } from 'commander';
import { jsonOption } from '../arguments.ts';
import { type OutputOptions, printResult } from '../print.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description("find the project's checks and write qgate.yaml")
    .addOption(jsonOption())
    .action(async (options: OutputOptions) => {
      const { initProject } = await import('../../engine/init.ts');
      printResult(initProject(process.cwd()), options, ({ path, written, gates, notes }, paint) => {
        if (!written)
          return [paint(`${path} already exists, and is left as it is. Try it with \`qgate check\`.`)];
        const nameWidth = Math.max(0, ...gates.map(({ name }) => name.length));
        return [
          paint(`Wrote ${path}`),
          ...gates.map(({ name, cmd }) => `  ${paint(name.padEnd(nameWidth), 'bold')}  ${paint(cmd)}`),
          ...notes.map((note) => paint(note, 'yellow')),
          gates.length > 0
            ? 'Next: try it with `qgate check`, commit it, then `qgate run -- YOUR AGENT`.'
            : 'Next: add a gate to it, and try it with `qgate check`.',
        ];
      });
    });
}
