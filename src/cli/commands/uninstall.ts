import type { Command } from 'commander';
import { HOST_NAMES } from '../../hosts/registry.ts';
import { jsonOption } from '../arguments.ts';
import { addHostOptions, type HostOptions } from '../host-options.ts';
import { printResult } from '../print.ts';

export function addUninstallCommand(program: Command): void {
  const command = program.command('uninstall').description("take qgate's hooks out of agents' settings");
  addHostOptions(command, 'only from this agent program')
    .addOption(jsonOption())
    .action(async (options: HostOptions) => {
      const { host: hosts = HOST_NAMES, global: isGlobal = false } = options;
      const { takeDown } = await import('../../hosts/set-up.ts');
      const hooks = (await takeDown(process.cwd(), { hosts, isGlobal })).filter(({ changed }) => changed);
      printResult({ hooks }, options, (_, paint) => {
        if (hooks.length > 0) {
          return hooks.flatMap(({ host, path, notes }) => [
            paint(`Hooks for ${host} removed from ${path}`),
            ...notes.map((note) => `  ${paint(note, 'yellow')}`),
          ]);
        }
        return isGlobal
          ? ['Your own settings have no such hooks.']
          : ["This project's settings have no such hooks. For your own settings, add --global."];
      });
    });
}
