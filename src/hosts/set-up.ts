import { dirname } from 'node:path';
import type { Config } from '../config/config.ts';
import { locateProject } from '../config/locate.ts';
import { parseConfig } from '../config/parse-config.ts';
import { isInsideAgent } from '../process/environment.ts';
import { ownCommand } from '../process/own-command.ts';
import { hookDeadlineMs } from '../workflows/setup/hook-deadline.ts';
import { type InitResult, initProject } from '../workflows/setup/init.ts';
import { trustProject } from '../workflows/setup/trust.ts';
import { LEAST_SHARED_DEADLINE_MS, type SettingsEdit } from './host.ts';
import { HOSTS, type HostName } from './registry.ts';
import { writeLauncher } from './settings/launcher.ts';

interface HostChoice {
  hosts: HostName[];
  /** The person's own settings, and not the project's. */
  isGlobal: boolean;
}

type HostEdit = SettingsEdit & { host: HostName };

export interface SetUpResult {
  /** Null when hooks for every project were installed from outside any. */
  project: (InitResult & { trusted: boolean }) | null;
  config: Config;
  hooks: HostEdit[];
}

/** Writes and trusts a project's `qgate.yaml`, and installs the hooks that enforce it. */
export async function setUp(cwd: string, { hosts, isGlobal }: HostChoice): Promise<SetUpResult> {
  const { root, folder } = locateProject(cwd);
  const installers = await loadInstallers(hosts);
  for (const { installer } of installers) installer.preflight?.({ folder: isGlobal ? null : folder });

  const project = isGlobal && root === null ? null : { ...initProject(cwd), trusted: !isInsideAgent() };
  const config = project?.trusted
    ? (await trustProject(cwd)).config
    : parseConfig(locateProject(cwd).sources);
  const installation = {
    folder: project && !isGlobal ? dirname(project.path) : null,
    qgate: ownCommand(),
    deadlineMs: Math.max(hookDeadlineMs(config), isGlobal ? LEAST_SHARED_DEADLINE_MS : 0),
  };
  enableCommittedHooks();
  const hooks: HostEdit[] = [];
  for (const { host, installer } of installers)
    hooks.push({ host, ...(await installer.install(installation)) });
  return { project, config, hooks };
}

/** Lets the hooks that a teammate has committed start this qgate. */
export function enableCommittedHooks(): void {
  if (!isInsideAgent()) writeLauncher(ownCommand());
}

/** Takes the hooks out again. `qgate.yaml` and the records stay. */
export async function removeHooks(cwd: string, { hosts, isGlobal }: HostChoice): Promise<HostEdit[]> {
  const folder = isGlobal ? null : locateProject(cwd).folder;
  const hooks: HostEdit[] = [];
  for (const { host, installer } of await loadInstallers(hosts)) {
    hooks.push({ host, ...(await installer.uninstall({ folder })) });
  }
  return hooks;
}

function loadInstallers(hosts: HostName[]) {
  return Promise.all(
    [...new Set(hosts)].map(async (host) => ({ host, installer: await HOSTS[host].loadInstaller() })),
  );
}
