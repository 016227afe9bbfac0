import { homedir } from 'node:os';
import { join } from 'node:path';
import { gemini } from '../adapters/gemini.ts';
import { createInstaller } from '../settings/create-installer.ts';

export const installer = createInstaller({
  host: 'gemini',
  adapter: gemini,
  pathIn,
  earlyEvents: ['BeforeAgent'],
  stopEvent: 'AfterAgent',
  timeoutUnitMs: 1,
  allowsComments: true,
  handlerKeys: () => ({ name: 'qgate', type: 'command' }),
  notes: (folder) =>
    folder ? [`Start Gemini CLI in ${folder}, and trust the folder: otherwise it misses the hooks.`] : [],
});

function pathIn(folder: string | null): string {
  return join(folder ?? (process.env.GEMINI_CLI_HOME || homedir()), '.gemini/settings.json');
}
