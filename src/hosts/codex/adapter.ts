import type { HostAdapter } from '../host.ts';
import { readHookEvent, writeHookReply } from '../protocol.ts';

export const codex: HostAdapter = {
  read: (payload) => readHookEvent('codex', payload),
  write: (reply) => writeHookReply(reply, 'UserPromptSubmit'),
  defaultTimeoutMs: 600_000,
};
