import { dirname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Config, GateConfig } from '../../config/config.ts';
import { findHost, HOST_NAMES, type HostName } from '../../hosts/registry.ts';
import type { SetUpResult } from '../../hosts/set-up.ts';
import type { Diagnosis } from '../../workflows/setup/diagnosis.ts';
import { jsonOption } from '../arguments.ts';
import { type OutputOptions, type Paint, printResult } from '../print.ts';

const AGENT_NOTE =
  'qgate.yaml is not trusted, because an agent ran this command. Hooks use it once a person runs `qgate trust`.';
const SHARING_NOTE = 'The settings can be committed. A teammate then installs qgate and runs `qgate init`.';

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description("find the project's checks, write qgate.yaml, install hooks");
  addHostOptions(command, {
    host: 'gate every turn of this agent program',
    global: "install the hooks in your user settings, for every project, instead of in this project's",
  })
    .addOption(jsonOption())
    .action(async (options: HostOptions) => {
      const { host: hosts = [], global: isGlobal = false } = options;
      if (isGlobal && hosts.length === 0)
        command.error('error: --global needs --host, to name the agent program');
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
      ]);
      if (options.json) return;
      const isAttended = process.stdin.isTTY && process.stdout.isTTY && !process.env.CI;
      const isTried =
        isAttended && project?.written && project.trusted
          ? await (await import('../offer-first-check.ts')).offerFirstCheck(result.config.gates)
          : false;
      printResult(result, {}, () => [`Next: ${nextStep(result, isTried)}`]);
    });
}

function renderProject({ project, config }: SetUpResult, paint: Paint): string[] {
  if (!project) return [];
  const { path, written, trusted, notes } = project;
  return [
    paint(written ? `Wrote ${path}` : `${path} already exists, and is left as it is.`),
    ...renderTrustedSettings(config, paint),
    ...[...notes, ...(trusted ? [] : [AGENT_NOTE])].map((note) => paint(note, 'yellow')),
    ...(trusted && !written ? ['Hooks now trust it as it stands.'] : []),
  ];
}

function nextStep({ project, config, hooks }: SetUpResult, isTried: boolean): string {
  if (!project) return 'run `qgate init` in each project that you want gated.';
  if (config.gates.length === 0) {
    return `add a gate to qgate.yaml, ${hooks.length > 0 ? 'run `qgate trust`, ' : ''}and try it with \`qgate check\`.`;
  }
  return hooks.length > 0
    ? 'start your agent as usual. `qgate doctor` checks the set-up.'
    : `${isTried ? 'commit qgate.yaml' : 'try it with `qgate check`, commit it'}, then \`qgate run -- YOUR AGENT\`.`;
}

function isBeside(settingsPath: string, projectPath = ''): boolean {
  return dirname(dirname(settingsPath)) === dirname(projectPath);
}

export function addTrustCommand(program: Command): void {
  program
    .command('trust')
    .description('let hooks use qgate.yaml as it now stands')
    .addOption(jsonOption())
    .action(async (options: OutputOptions) => {
      const { trustProject } = await import('../../workflows/setup/trust.ts');
      const { diagnoseHosts } = await import('../../hosts/diagnose.ts');
      const { diagnoseCommands } = await import('../../workflows/setup/diagnose-project.ts');
      const trusted = await trustProject(process.cwd());
      (await import('../../hosts/set-up.ts')).enableCommittedHooks();
      const warnings = diagnoseCommands(trusted.config);
      // New gates may need longer than the installed hooks allow.
      const hosts = await diagnoseHosts(process.cwd(), trusted.config);
      const complaints = hosts.flatMap(({ diagnoses }) => diagnoses).filter(({ status }) => status !== 'ok');
      printResult(trusted, options, ({ path, changed, config, scripts }, paint) => [
        paint(`Hooks ${changed ? 'now' : 'already'} trust ${path}`),
        ...renderTrustedSettings(config, paint),
        ...(scripts.length > 0
          ? [
              paint(
                `They run notify with these files as they are now: ${scripts.map(revealCommand).join(', ')}`,
              ),
            ]
          : []),
        ...renderDiagnoses([...warnings, ...complaints], paint),
      ]);
    });
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('say whether the configuration, gates, model and hooks will work')
    .addOption(jsonOption())
    .action(async (options: OutputOptions) => {
      const { diagnose } = await import('../../hosts/diagnose.ts');
      const diagnoses = await diagnose(process.cwd());
      const ok = diagnoses.every(({ status }) => status !== 'problem');
      printResult({ ok, diagnoses }, options, (_, paint) => renderDiagnoses(diagnoses, paint));
      if (!ok) process.exitCode = 1;
    });
}

export function addUninstallCommand(program: Command): void {
  const command = program.command('uninstall').description("take qgate's hooks out of agents' settings");
  addHostOptions(command, {
    host: "remove only this agent program's hooks",
    global: "remove the hooks that `init --global` put in your user settings, instead of this project's",
  })
    .addOption(jsonOption())
    .action(async (options: HostOptions) => {
      const { host: hosts = HOST_NAMES, global: isGlobal = false } = options;
      const { removeHooks } = await import('../../hosts/set-up.ts');
      const hooks = (await removeHooks(process.cwd(), { hosts, isGlobal })).filter(({ changed }) => changed);
      printResult({ hooks }, options, (_, paint) => {
        if (hooks.length > 0) {
          return hooks.flatMap(({ host, path, notes }) => [
            paint(`Hooks for ${host} removed from ${path}`),
            ...notes.map((note) => `  ${paint(note, 'yellow')}`),
          ]);
        }
        return isGlobal
          ? ['Your user settings have no hooks of qgate to remove.']
          : [
              "This project's settings have no hooks of qgate to remove. For your user settings, add --global.",
            ];
      });
    });
}

/** Registers only the help of `hook`. `main.ts` runs that command without loading the parser. */
export function addHookCommand(program: Command): void {
  program
    .command('hook')
    .description('judge a turn for an agent program; the hooks that `init --host` installs call this')
    .argument('<host>', HOST_NAMES.join(', '))
    .option('--deadline <time>', "when to give up; by default, just inside the host's usual time-out")
    .option(
      '--tools',
      'skip the gates if the turn used no tool that can write; `init` sets this where it also installs a hook that records tool calls',
    )
    .option('--fallback', "act only in a git worktree that lacks the project's own hooks; `init` sets this");
}

interface HostOptions extends OutputOptions {
  host?: HostName[];
  global?: boolean;
}

function addHostOptions(command: Command, help: { host: string; global: string }): Command {
  return command
    .addOption(
      new Option('--host <name>', `${help.host}; may be repeated`).choices(HOST_NAMES).argParser(toHosts),
    )
    .option('--global', help.global);
}

function toHosts(text: string, earlier: HostName[] = []): HostName[] {
  const host = findHost(text);
  if (!host) throw new InvalidArgumentError(`Choose from ${HOST_NAMES.join(', ')}.`);
  return [...earlier, host];
}

/** What a configuration lets a hook run, and where it lets it send text: what the person is trusting. */
function renderTrustedSettings({ mode, gates, workspace, notify, review }: Config, paint: Paint): string[] {
  const rows: [string, string][] = gates.flatMap(({ name, cmd, autofixCmd }) => [
    [name, revealCommand(cmd)],
    ...(autofixCmd ? [[`${name} (fix)`, revealCommand(autofixCmd)] satisfies [string, string]] : []),
  ]);
  if (workspace?.setup) rows.push(['workspace.setup', revealCommand(workspace.setup)]);
  if (notify) rows.push(['notify', revealCommand(notify)]);
  if (review?.model) rows.push(['review', JSON.stringify(review.model)]);
  for (const checker of review?.checkers ?? []) rows.push(['review.checkers', JSON.stringify(checker)]);
  if (mode !== 'enforce') rows.push(['mode', mode]);
  const nameWidth = Math.max(0, ...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `  ${paint(name.padEnd(nameWidth), 'bold')}  ${paint(text)}`);
}

function revealCommand(command: GateConfig['cmd']): string {
  // Control characters are shown escaped: a terminal would hide them, but the shell would still get them.
  return typeof command === 'string' && !/\p{C}/u.test(command) ? command : JSON.stringify(command);
}

const MARKS = { ok: ['✓', 'green'], warning: ['!', 'yellow'], problem: ['✗', 'red'] } as const;

function renderDiagnoses(diagnoses: Diagnosis[], paint: Paint): string[] {
  const width = Math.max(0, ...diagnoses.map(({ subject }) => subject.length));
  const indent = ' '.repeat(width + 4);
  return diagnoses.flatMap(({ subject, status, finding, cure }) => {
    const [mark, colour] = MARKS[status];
    const text = paint(finding).replaceAll('\n', `\n${indent}`);
    const line = `${paint(mark, colour)} ${paint(subject.padEnd(width), 'bold')}  ${text}`;
    return cure ? [line, indent + paint(cure, 'cyan')] : [line];
  });
}
