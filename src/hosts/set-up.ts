import { dirname } from 'node:path';
import type { Config } from '../config/config.ts';
import { locateProject } from '../config/locate.ts';
import { parseConfig } from '../config/parse-config.ts';
import { type InitResult, initProject } from '../engine/init.ts';
import { isInsideAgent } from '../engine/refuse-inside-agent.ts';
import { trustProject } from '../engine/trust.ts';
import { hookDeadlineMs } from '../engine/turns/deadline.ts';
import type { Edit } from './host.ts';
import { ownCommand } from './own-command.ts';
import { HOSTS, type HostName } from './registry.ts';

export interface HostChoice {
  hosts: HostName[];
  /** The person's own settings, and not the project's. */
  isGlobal: boolean;
}

export type HostEdit = Edit & { host: HostName };

export interface SetUp extends InitResult {
  trusted: boolean;
  config: Config;
  hooks: HostEdit[];
}

/** Writes and trusts a project's `qgate.yaml`, and installs the hooks that enforce it. */
export async function setUp(cwd: string, { hosts, isGlobal }: HostChoice): Promise<SetUp> {
  const installers = await loadInstallers(hosts, isGlobal ? null : locateProject(cwd).folder);
  const project = initProject(cwd);
  const trusted = !isInsideAgent();
  const config = trusted ? (await trustProject(cwd)).config : parseConfig(locateProject(cwd).sources);

  const folder = isGlobal ? null : dirname(project.path);
  const installation = { folder, qgate: ownCommand(), deadlineMs: hookDeadlineMs(config) };
  const hooks: HostEdit[] = [];
  for (const { host, installer } of installers)
    hooks.push({ host, ...(await installer.install(installation)) });
  return { ...project, trusted, config, hooks };
}

/** Takes the hooks out again. `qgate.yaml` and the records stay. */
export async function takeDown(cwd: string, { hosts, isGlobal }: HostChoice): Promise<HostEdit[]> {
  const folder = isGlobal ? null : locateProject(cwd).folder;
  const hooks: HostEdit[] = [];
  for (const { host, installer } of await loadInstallers(hosts, folder)) {
    hooks.push({ host, ...(await installer.uninstall({ folder })) });
  }
  return hooks;
}

/** Refuses, before anything is changed, if the settings of any of them cannot be edited. */
function loadInstallers(hosts: HostName[], folder: string | null) {
  return Promise.all(
    [...new Set(hosts)].map(async (host) => {
      const installer = await HOSTS[host].loadInstaller();
      installer.preflight?.({ folder });
      return { host, installer };
    }),
  );
}
