import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInstaller } from '../settings/create-installer.ts';
import { cursor } from './adapter.ts';

export const installer = createInstaller({
  host: 'cursor',
  adapter: cursor,
  pathIn: (folder) => join(folder ?? homedir(), '.cursor/hooks.json'),
  earlyEvents: ['beforeSubmitPrompt', 'afterAgentResponse'],
  stopEvent: 'stop',
  timeoutUnitMs: 1000,
  isFlat: true,
  required: { version: 1 },
  // qgate caps its own blocks. If Cursor's loop limit came first, the turn would end unjudged, with no warning.
  handlerKeys: (event) => (event === 'stop' ? { loop_limit: null } : {}),
  notes: (folder) => [
    ...(folder ? ['Trust the workspace in Cursor, or it skips the hooks.'] : []),
    'Cursor shows no message from a hook. `qgate log` says when a turn was released or left unverified.',
  ],
});
