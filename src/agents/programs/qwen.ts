import { type AgentProgram, asPlainPrompt, escapeMentions, hasOption, option } from '../program.ts';
import { claude } from './claude.ts';

const HEADLESS = ['--output-format=stream-json'];
/** The mode `auto-edit` would allow writing outside the folder too, and fetching any address. */
const EDITS_IN_FOLDER = [
  '--approval-mode=default',
  '--allowed-tools=edit(./**)',
  '--allowed-tools=write_file(./**)',
];
/** Qwen Code has no one switch for its tools. These are the ones that it offers when nobody can approve a call. */
const UNASKED_TOOLS = [
  'agent',
  'cron_create',
  'cron_delete',
  'cron_list',
  'enter_worktree',
  'exit_worktree',
  'get_goal',
  'glob',
  'grep_search',
  'list_agents',
  'loop_wakeup',
  'read_file',
  'read_mcp_resource',
  'record_artifact',
  'report_findings',
  'send_message',
  'skill',
  'task_stop',
  'tool_call',
  'tool_search',
  'update_goal',
  'web_fetch',
  'web_search',
  'zoom_image',
];

export const qwen: AgentProgram = {
  mostPromptBytes: 4_000_000,

  edit: ({ prompt, args, resume }) => ({
    args: [
      ...HEADLESS,
      ...(hasOption(args, '--approval-mode', '--yolo', '-y') ? [] : EDITS_IN_FOLDER),
      ...option('--resume', resume),
      ...args,
    ],
    stdin: escapeMentions(asPlainPrompt(prompt)),
  }),

  answer: async ({ system, prompt, model }) => ({
    args: [
      ...HEADLESS,
      // Safe mode turns off hooks, extensions and MCP servers. A tool that a later version adds ends the turn.
      ...['--safe-mode', '--approval-mode=default', `--exclude-tools=${UNASKED_TOOLS}`, '--max-tool-calls=0'],
      '--chat-recording=false',
      ...option('--system-prompt', system),
      ...option('--model', model),
    ],
    stdin: escapeMentions(asPlainPrompt(prompt)),
  }),

  readLine: claude.readLine,
};
