import { homedir } from 'node:os';
import { join } from 'node:path';
import { codex } from '../adapters/codex.ts';
import { createInstaller } from '../settings/create-installer.ts';
import { diagnoseCodexTrust } from './codex-trust.ts';

export const installer = createInstaller({
  host: 'codex',
  adapter: codex,
  pathIn,
  earlyEvents: ['UserPromptSubmit'],
  stopEvent: 'Stop',
  timeoutUnitMs: 1000,
  handlerKeys: () => ({ type: 'command' }),
  notes: (folder) => [
    `Start \`codex\` once, and trust ${folder ? 'the project and ' : ''}the hooks when it asks. Until then it skips them without a word.`,
  ],
  diagnoseHost: (folder, entries) =>
    diagnoseCodexTrust(join(codexHome(), 'config.toml'), { path: pathIn(folder), folder, entries }),
});

function pathIn(folder: string | null): string {
  return join(folder === null ? codexHome() : join(folder, '.codex'), 'hooks.json');
}

function codexHome(): string {
  return process.env.CODEX_HOME || join(homedir(), '.codex');
}
