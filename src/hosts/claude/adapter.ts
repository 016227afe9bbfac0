import type { HostAdapter } from '../host.ts';
import { readHookEvent, writeHookReply } from '../protocol.ts';

export const claude: HostAdapter = {
  // Cursor runs Claude Code's hooks as well as its own, and one turn must not be judged twice.
  read: (payload) => ('cursor_version' in payload ? null : readHookEvent('claude', payload)),
  write: (reply) => writeHookReply(reply, 'UserPromptSubmit'),
  defaultTimeoutMs: 600_000,
  tools: {
    readOnly: [
      'AskUserQuestion',
      'EnterPlanMode',
      'ExitPlanMode',
      'Glob',
      'Grep',
      'ListAgents',
      'ListMcpResourcesTool',
      'LS',
      'LSP',
      'NotebookRead',
      'Read',
      'ReadMcpResourceTool',
      'TaskCreate',
      'TaskGet',
      'TaskList',
      'TaskUpdate',
      'TodoWrite',
      'ToolSearch',
      'WebFetch',
      'WebSearch',
    ],
    editing: ['Edit', 'MultiEdit', 'NotebookEdit', 'Write'],
  },
};
