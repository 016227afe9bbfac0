import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { DiagnosisDetail } from '../../workflows/setup/diagnosis.ts';
import { createInstaller } from '../settings/create-installer.ts';
import { isWithin } from '../settings/host-switches.ts';
import { peekSetting } from '../settings/read-settings.ts';
import { gemini } from './adapter.ts';

const HOOK_NAME = 'qgate';
/** With either variable at this value, no folder is trusted, whatever the files say. */
const TRUST_VETOES = [
  ['GEMINI_RESTRICTED_MODE', 'true'],
  ['GEMINI_CLI_TRUST_WORKSPACE', 'false'],
] as const;

export const installer = createInstaller({
  host: 'gemini',
  adapter: gemini,
  pathIn,
  earlyEvents: ['BeforeAgent'],
  toolEvent: 'BeforeTool',
  stopEvent: 'AfterAgent',
  timeoutUnitMs: 1,
  allowsComments: true,
  rejectsByteOrderMark: true,
  handlerKeys: () => ({ name: HOOK_NAME, type: 'command' }),
  notes: (folder) =>
    folder ? [`Start Gemini CLI in ${folder}, and trust the folder: otherwise it misses the hooks.`] : [],
  diagnoseHost: (folder) => [...findSwitchedOff(folder), ...(folder === null ? [] : [diagnoseTrust(folder)])],
});

function pathIn(folder: string | null): string {
  return join(folder ?? (process.env.GEMINI_CLI_HOME || homedir()), '.gemini/settings.json');
}

function findSwitchedOff(folder: string | null): DiagnosisDetail[] {
  const paths = [pathIn(folder), pathIn(null)];
  const decisive = paths.find((path) => peekSetting(path, 'hooksConfig', 'enabled') !== undefined);
  const culprit = paths.find(
    (path) =>
      (path === decisive && peekSetting(path, 'hooksConfig', 'enabled') === false) ||
      [peekSetting(path, 'hooksConfig', 'disabled')].flat().includes(HOOK_NAME),
  );
  if (!culprit) return [];
  return [
    { status: 'problem', finding: 'The hooks are turned off.', cure: `Correct hooksConfig in ${culprit}.` },
  ];
}

function diagnoseTrust(folder: string): DiagnosisDetail {
  const [veto] = TRUST_VETOES.find(([name, value]) => process.env[name] === value) ?? [];
  if (!veto && isTrusted(folder)) return { status: 'ok', finding: 'Gemini CLI trusts this folder.' };
  const cure = veto
    ? `Unset ${veto}.`
    : 'Start `gemini` here and trust it, or set GEMINI_CLI_TRUST_WORKSPACE=true.';
  return { status: 'problem', finding: 'Gemini CLI does not trust this folder, and skips its hooks.', cure };
}

function isTrusted(folder: string): boolean {
  if (process.env.GEMINI_CLI_TRUST_WORKSPACE === 'true') return true;
  if (peekSetting(pathIn(null), 'security', 'folderTrust', 'enabled') === false) return true;
  const path =
    process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(dirname(pathIn(null)), 'trustedFolders.json');
  // Of the rules that cover the folder, the one with the longest path decides.
  const [nearest] = Object.entries(peekSetting(path) ?? {})
    .filter(([place, level]) => isWithin(folder, level === 'TRUST_PARENT' ? dirname(place) : place))
    .sort(([a], [b]) => b.length - a.length);
  return nearest !== undefined && nearest[1] !== 'DO_NOT_TRUST';
}
