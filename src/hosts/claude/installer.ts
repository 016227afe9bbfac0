import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInstaller } from '../settings/create-installer.ts';
import { findAllHooksOff } from '../settings/host-switches.ts';
import { claude } from './adapter.ts';

export const installer = createInstaller({
  host: 'claude',
  adapter: claude,
  pathIn,
  // In a worktree, Claude Code reads this file of the main checkout.
  fallbackIn: localPathIn,
  earlyEvents: ['UserPromptSubmit'],
  toolEvent: 'PreToolUse',
  subagentStartEvent: 'SubagentStart',
  subagentStopEvent: 'SubagentStop',
  stopEvent: 'Stop',
  timeoutUnitMs: 1000,
  handlerKeys: () => ({ type: 'command' }),
  notes: (folder) =>
    folder ? [`Start Claude Code in ${folder}: from a subfolder it misses the hooks.`] : [],
  diagnoseHost: (folder) =>
    findAllHooksOff([...(folder ? [localPathIn(folder), pathIn(folder)] : []), pathIn(null)]),
});

function pathIn(folder: string | null): string {
  if (folder !== null) return join(folder, '.claude/settings.json');
  return join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json');
}

function localPathIn(folder: string): string {
  return join(folder, '.claude/settings.local.json');
}
