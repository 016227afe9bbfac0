import type { HostAdapter } from '../host.ts';
import { readTurn } from './read-turn.ts';
import { writeDecision } from './write-decision.ts';

export const codex: HostAdapter = {
  read: (payload) => readTurn('codex', payload),
  write: (reply) => writeDecision(reply, 'UserPromptSubmit'),
  defaultTimeoutMs: 600_000,
};
