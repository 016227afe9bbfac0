import type { HostAdapter } from '../host.ts';
import { readTurn, writeDecision } from '../protocol.ts';

export const codex: HostAdapter = {
  read: (payload) => readTurn('codex', payload),
  write: (reply) => writeDecision(reply, 'UserPromptSubmit'),
  defaultTimeoutMs: 600_000,
};
