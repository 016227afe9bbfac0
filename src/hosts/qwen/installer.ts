import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInstaller } from '../settings/create-installer.ts';
import { findAllHooksOff } from '../settings/host-switches.ts';
import { qwen } from './adapter.ts';

export const installer = createInstaller({
  host: 'qwen',
  adapter: qwen,
  pathIn,
  earlyEvents: ['UserPromptSubmit'],
  toolEvent: 'PreToolUse',
  subagentStartEvent: 'SubagentStart',
  subagentStopEvent: 'SubagentStop',
  stopEvent: 'Stop',
  // Newer versions read a number below 1000 as seconds. All read a larger one as milliseconds.
  timeoutUnitMs: 1,
  allowsComments: true,
  // Qwen Code rewrites a file that has no version. In an existing one, adding it would skip the host's migration.
  initial: { $version: 4 },
  handlerKeys: () => ({ name: 'qgate', type: 'command' }),
  notes: (folder) => (folder ? [`Start Qwen Code in ${folder}: from a subfolder it misses the hooks.`] : []),
  diagnoseHost: (folder) => findAllHooksOff([pathIn(folder), pathIn(null)]),
});

function pathIn(folder: string | null): string {
  if (folder !== null) return join(folder, '.qwen/settings.json');
  const home = process.env.QWEN_HOME || '~/.qwen';
  return resolve(
    home.replace(/^~(?=\/|$)/, () => homedir()),
    'settings.json',
  );
}
