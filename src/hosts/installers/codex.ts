import { homedir } from 'node:os';
import { join } from 'node:path';
import { codex } from '../adapters/codex.ts';
import { createInstaller } from '../settings/create-installer.ts';

export const installer = createInstaller({
  host: 'codex',
  adapter: codex,
  pathIn: (folder) => join(folder === null ? codexHome() : join(folder, '.codex'), 'hooks.json'),
  earlyEvents: ['UserPromptSubmit'],
  stopEvent: 'Stop',
  timeoutUnitMs: 1000,
  handlerKeys: () => ({ type: 'command' }),
  notes: (folder) => [
    `Start \`codex\` once, and trust ${folder ? 'the project and ' : ''}the hooks when it asks. Until then it skips them without a word.`,
  ],
});

function codexHome(): string {
  return process.env.CODEX_HOME || join(homedir(), '.codex');
}
