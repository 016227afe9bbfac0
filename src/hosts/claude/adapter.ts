import type { HostAdapter } from '../host.ts';
import { readTurn, writeDecision } from '../protocol.ts';

export const claude: HostAdapter = {
  // Cursor runs Claude Code's hooks as well as its own, and one turn must not be judged twice.
  read: (payload) => ('cursor_version' in payload ? null : readTurn('claude', payload)),
  write: (reply) => writeDecision(reply, 'UserPromptSubmit'),
  defaultTimeoutMs: 600_000,
};
