import type { HostAdapter } from '../host.ts';
import { readHookEvent, writeHookReply } from '../protocol.ts';

export const claude: HostAdapter = {
  // Cursor runs Claude Code's hooks as well as its own, and one turn must not be judged twice.
  read: (payload) => ('cursor_version' in payload ? null : readHookEvent('claude', payload)),
  write: (reply) => writeHookReply(reply, 'UserPromptSubmit'),
  defaultTimeoutMs: 600_000,
};
