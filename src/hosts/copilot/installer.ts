import { homedir } from 'node:os';
import { join } from 'node:path';
import { findRoot } from '../../git/find-root.ts';
import type { DiagnosisDetail } from '../../workflows/setup/diagnosis.ts';
import { createInstaller } from '../settings/create-installer.ts';
import { findAllHooksOff, isWithin } from '../settings/host-switches.ts';
import { peekSetting } from '../settings/read-settings.ts';
import { copilot } from './adapter.ts';

export const installer = createInstaller({
  host: 'copilot',
  adapter: copilot,
  pathIn,
  fallbackIn: () => pathIn(null),
  // With these spellings of the events, and not `agentStop` and the like, a payload says which event it is.
  earlyEvents: ['UserPromptSubmit'],
  toolEvent: 'PreToolUse',
  stopEvent: 'Stop',
  timeoutUnitMs: 1000,
  isFlat: true,
  required: { version: 1 },
  handlerKeys: () => ({ type: 'command' }),
  notes: (folder) => [
    ...(folder ? ['Trust the folder in Copilot CLI, or it skips the hooks.'] : []),
    'Copilot CLI shows no message from a hook. `qgate log` says when a turn was released or left unverified.',
  ],
  diagnoseHost(folder) {
    const inProject = (name: string) => (folder ? [join(githubFolder(folder), 'copilot', name)] : []);
    const settings = [
      ...inProject('settings.local.json'),
      ...inProject('settings.json'),
      join(copilotHome(), 'settings.json'),
    ];
    return [
      ...findAllHooksOff([pathIn(folder)]),
      ...findAllHooksOff(settings),
      ...(folder === null ? [] : [diagnoseTrust(folder)]),
    ];
  },
});

function pathIn(folder: string | null): string {
  return join(folder === null ? copilotHome() : githubFolder(folder), 'hooks/qgate.json');
}

/** Copilot reads the one at the top of the repository, even if it is started in a subfolder. */
function githubFolder(folder: string): string {
  return join(findRoot(folder) ?? folder, '.github');
}

function copilotHome(): string {
  return process.env.COPILOT_HOME || join(homedir(), '.copilot');
}

function diagnoseTrust(folder: string): DiagnosisDetail {
  const { COPILOT_ALLOW_ALL, GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS } = process.env;
  const trusted = [peekSetting(join(copilotHome(), 'config.json'), 'trustedFolders')].flat();
  if (
    [COPILOT_ALLOW_ALL, GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS].includes('true') ||
    trusted.some((place) => typeof place === 'string' && isWithin(folder, place))
  ) {
    return { status: 'ok', finding: 'Copilot CLI trusts this folder.' };
  }
  return {
    status: 'problem',
    finding: 'Copilot CLI does not trust this folder, and skips its hooks.',
    cure: 'Start `copilot` here, and trust the folder for future sessions too.',
  };
}
