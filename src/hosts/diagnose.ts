import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../config/config.ts';
import { locateProject } from '../config/locate.ts';
import { ConfigError } from '../errors.ts';
import { ownCommand } from '../process/own-command.ts';
import { diagnoseProject } from '../workflows/setup/diagnose-project.ts';
import { about, type Diagnosis, type DiagnosisDetail } from '../workflows/setup/diagnosis.ts';
import { hookDeadlineMs } from '../workflows/setup/hook-deadline.ts';
import { lacksToolEvents, lastHookRuns } from '../workflows/setup/hook-runs.ts';
import type { Installation } from './host.ts';
import { HOST_NAMES, HOSTS, type HostName } from './registry.ts';

const NO_HOOKS: Diagnosis = {
  subject: 'hooks',
  status: 'warning',
  finding: 'None is installed, so only `qgate run` and `qgate check` judge work.',
  cure: `Run \`qgate init --host NAME\`, with one of ${HOST_NAMES.join(', ')}.`,
};

const NO_TOOL_EVENTS: DiagnosisDetail = {
  status: 'warning',
  finding: 'The hook before a tool has never fired here, so every turn was taken to have changed nothing.',
  cure: 'Have the agent edit a file. If this message stays, check that the host trusts that hook, and is up to date.',
};

/** Checks all that a hook needs in this project: configuration, gates, model and each host's settings. */
export async function diagnose(cwd: string): Promise<Diagnosis[]> {
  const { config, diagnoses } = await diagnoseProject(cwd);
  const installed = await diagnoseHosts(cwd, config);
  if (installed.length === 0) return [...diagnoses, NO_HOOKS];
  const lastRuns = await lastHookRuns(cwd);
  const hosts = installed.map(async ({ host, diagnoses }) => [
    ...diagnoses,
    ...about(host, [
      diagnoseLastRun(lastRuns[host]),
      ...((await lacksToolEvents(cwd, host)) ? [NO_TOOL_EVENTS] : []),
    ]),
  ]);
  return [...diagnoses, ...(await Promise.all(hosts)).flat()];
}

/** Each host that has qgate's hooks, and whether they suit this configuration. */
export async function diagnoseHosts(cwd: string, config: Config | null) {
  const { folder } = locateProject(cwd);
  const installation = { folder, qgate: ownCommand(), deadlineMs: config ? hookDeadlineMs(config) : 0 };
  const hosts = HOST_NAMES.map(async (host) => ({ host, diagnoses: await diagnoseHost(host, installation) }));
  return (await Promise.all(hosts)).filter(({ diagnoses }) => diagnoses.length > 0);
}

async function diagnoseHost(host: HostName, installation: Installation): Promise<Diagnosis[]> {
  const installer = await HOSTS[host].loadInstaller();
  try {
    const inProject = await installer.diagnose(installation);
    const own = await installer.diagnose({ ...installation, folder: null });
    // In the home folder, or for a host with one place for its hooks, the two are the same.
    if (isDeepStrictEqual(inProject, own)) return own;
    const isInBoth = inProject.length > 0 && own.length > 0;
    return [...inProject, ...own, ...about(host, isInBoth ? [installedTwice(host)] : [])];
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const cure = 'Until then the host runs no hook from it.';
    return about(host, [{ status: 'problem', finding: error.message, cure }]);
  }
}

function installedTwice(host: HostName): DiagnosisDetail {
  return {
    status: 'warning',
    finding: "Hooks are in both this project's settings and your own, so two start at every event.",
    cure: `Run \`qgate uninstall --host ${host}\`.`,
  };
}

function diagnoseLastRun(firedAt: string | undefined): DiagnosisDetail {
  if (firedAt) return { status: 'ok', finding: `A hook last fired here at ${firedAt}.` };
  const cure = "Start the agent in the project's folder, and send it a prompt.";
  return { status: 'warning', finding: 'No hook has fired here yet.', cure };
}
