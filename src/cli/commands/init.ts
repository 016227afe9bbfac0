import type { Command } from 'commander';
import type { SetUp } from '../../hosts/set-up.ts';
import { jsonOption } from '../arguments.ts';
import { addHostOptions, type HostOptions } from '../host-options.ts';
import { type Paint, printResult } from '../print.ts';
import { renderPowers } from '../render/config.ts';

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description("find the project's checks, write qgate.yaml, install hooks");
  addHostOptions(command, 'gate every turn of this agent program')
    .addOption(jsonOption())
    .action(async (options: HostOptions) => {
      const { host: hosts = [], global: isGlobal = false } = options;
      if (isGlobal && hosts.length === 0)
        command.error('error: --global needs --host, to say whose settings');
      const { setUp } = await import('../../hosts/set-up.ts');
      const { config, ...result } = await setUp(process.cwd(), { hosts, isGlobal });
      printResult(result, options, ({ path, written, hooks }, paint) => [
        paint(written ? `Wrote ${path}` : `${path} already exists, and is left as it is.`),
        ...renderPowers(config, paint),
        ...result.notes.map((note) => paint(note, 'yellow')),
        ...renderTrust(result, paint),
        ...hooks.flatMap(({ host, path, changed, notes }) => [
          paint(`Hooks for ${host} ${changed ? 'installed' : 'are already'} in ${path}`),
          ...notes.map((note) => `  ${paint(note, 'yellow')}`),
        ]),
        ...(!isGlobal && hooks.some(({ changed }) => changed) ? [SHARING_NOTE] : []),
        nextStep(config.gates.length > 0, hooks.length > 0),
      ]);
    });
}

const SHARING_NOTE =
  "The hooks name this machine's paths. Commit the settings if you work alone; otherwise have git ignore them, or use --global.";

function renderTrust({ trusted, written }: Omit<SetUp, 'config'>, paint: Paint): string[] {
  if (trusted) return written ? [] : ['Hooks now trust it as it stands.'];
  return [
    paint(
      'It is not trusted, because an agent ran this. Hooks use it once a person runs `qgate trust`.',
      'yellow',
    ),
  ];
}

function nextStep(hasGates: boolean, hasHooks: boolean): string {
  if (!hasGates)
    return `Next: add a gate to it, ${hasHooks ? 'run `qgate trust`, ' : ''}and try it with \`qgate check\`.`;
  return hasHooks
    ? 'Next: start your agent as usual. `qgate doctor` checks the set-up.'
    : 'Next: try it with `qgate check`, commit it, then `qgate run -- YOUR AGENT`.';
}
