import type { HostAdapter } from '../host.ts';
import { readHookEvent, writeHookReply } from '../protocol.ts';

export const codex: HostAdapter = {
  read: (payload) => readHookEvent('codex', payload),
  write: (reply) => writeHookReply(reply, 'UserPromptSubmit'),
  defaultTimeoutMs: 600_000,
  tools: {
    readOnly: [
      'get_goal',
      'list_agent_models',
      'list_mcp_resources',
      'read_mcp_resource',
      'request_user_input',
      'update_plan',
      'view_image',
      'web_search',
    ],
    editing: ['apply_patch'],
  },
};
