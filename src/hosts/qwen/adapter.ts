import { isRecord } from '../../util/collections.ts';
import type { HostAdapter } from '../host.ts';
import { readHookEvent, writeHookReply } from '../protocol.ts';

export const qwen: HostAdapter = {
  read(payload) {
    const event = readHookEvent('qwen', {
      ...payload,
      background_tasks: typedTasks(payload.background_tasks),
    });
    // Qwen Code sends an empty prompt after each round of tools.
    return event?.type === 'prompt' && event.prompt.trim() === '' ? null : event;
  },
  write: (reply) => writeHookReply(reply, 'UserPromptSubmit'),
  defaultTimeoutMs: 60_000,
  tools: {
    readOnly: [
      'ask_user_question',
      'cron_list',
      'enter_plan_mode',
      'exit_plan_mode',
      'get_goal',
      'glob',
      'grep_search',
      'list_agents',
      'list_directory',
      'read_file',
      'read_mcp_resource',
      'task_list',
      'todo_write',
      'tool_search',
      'web_fetch',
      'web_search',
      'zoom_image',
    ],
    editing: ['edit', 'notebook_edit', 'write_file'],
  },
};

/** Qwen Code lists only subagents as background tasks, and so gives them no type. */
function typedTasks(tasks: unknown) {
  return Array.isArray(tasks)
    ? tasks.filter(isRecord).map((task) => ({ type: 'subagent', ...task }))
    : undefined;
}
