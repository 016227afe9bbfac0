import { dirname } from 'node:path';
import type { Command } from 'commander';
import type { SetUp } from '../../hosts/set-up.ts';
import { jsonOption } from '../arguments.ts';
import { addHostOptions, type HostOptions } from '../host-options.ts';
import { type Paint, printResult } from '../print.ts';
import { renderPowers } from '../render/config.ts';

const AGENT_NOTE =
  'It is not trusted, because an agent ran this. Hooks use it once a person runs `qgate trust`.';
const SHARING_NOTE =
  "The hooks name this machine's paths. Commit the settings if you work alone; otherwise have git ignore them, or use --global.";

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
      const result = await setUp(process.cwd(), { hosts, isGlobal });
      const { project, hooks } = result;
      printResult({ ...project, hooks }, options, (_, paint) => [
        ...renderProject(result, paint),
        ...hooks.flatMap(({ host, path, changed, notes }) => [
          paint(`Hooks for ${host} ${changed ? 'installed' : 'are already'} in ${path}`),
          ...notes.map((note) => `  ${paint(note, 'yellow')}`),
        ]),
        ...(hooks.some(({ path, changed }) => changed && isBeside(path, project?.path))
          ? [SHARING_NOTE]
          : []),
        `Next: ${nextStep(result)}`,
      ]);
    });
}

function renderProject({ project, config }: SetUp, paint: Paint): string[] {
  if (!project) return [];
  const { path, written, trusted, notes } = project;
  return [
    paint(written ? `Wrote ${path}` : `${path} already exists, and is left as it is.`),
    ...renderPowers(config, paint),
    ...[...notes, ...(trusted ? [] : [AGENT_NOTE])].map((note) => paint(note, 'yellow')),
    ...(trusted && !written ? ['Hooks now trust it as it stands.'] : []),
  ];
}

function nextStep({ project, config, hooks }: SetUp): string {
  if (!project) return 'run `qgate init` in each project that you want gated.';
  if (config.gates.length === 0) {
    return `add a gate to qgate.yaml, ${hooks.length > 0 ? 'run `qgate trust`, ' : ''}and try it with \`qgate check\`.`;
  }
  return hooks.length > 0
    ? 'start your agent as usual. `qgate doctor` checks the set-up.'
    : 'try it with `qgate check`, commit it, then `qgate run -- YOUR AGENT`.';
}

function isBeside(settingsPath: string, projectPath = ''): boolean {
  return dirname(dirname(settingsPath)) === dirname(projectPath);
}
