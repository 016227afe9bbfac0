import { noteToolUse } from '../setup/hook-runs.ts';
import type { HookJob, StopEvent } from './hook-job.ts';
import { type ToolCall, toolCallsAfter } from './tool-log.ts';
import type { TurnState } from './turn-state.ts';

/** By host. Any other tool can write: shells, MCP tools, those that start a subagent, and those of later versions. */
const READ_ONLY_TOOLS: Record<string, string[]> = {
  claude: [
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
  codex: [
    'get_goal',
    'list_agent_models',
    'list_mcp_resources',
    'read_mcp_resource',
    'request_user_input',
    'update_plan',
    'view_image',
    'web_search',
  ],
  gemini: [
    'ask_user',
    'enter_plan_mode',
    'glob',
    'google_web_search',
    'grep_search',
    'list_background_processes',
    'list_directory',
    'read_background_output',
    'read_file',
    'read_many_files',
    'search_file_content',
    'update_topic',
    'web_fetch',
    'write_todos',
  ],
};

/** These write only the files that their input names. */
const EDITING_TOOLS = ['Edit', 'MultiEdit', 'NotebookEdit', 'Write', 'apply_patch', 'replace', 'write_file'];

/** The calls since a turn began that could have written a file. */
interface Writes {
  own: ToolCall[];
  others: ToolCall[];
}

/** Whether a turn is known to have written nothing, so that any change in its tree is someone else's. */
export function hasOnlyRead(job: HookJob, event: StopEvent, turn: TurnState): boolean {
  const calls = callsDuring(job, turn);
  if (!calls) return false;
  noteToolUse(job, { hasFired: calls.some((call) => isOwn(job, call)) });
  // A command that an earlier turn started in the background can still write.
  if (event.type === 'stop' && event.background?.hasTasks) return false;
  return !calls.some((call) => isOwn(job, call) && canWrite(call));
}

/** Null if the turn's tools were not noted. */
export function writesDuring(job: HookJob, turn: TurnState): Writes | null {
  const writes = callsDuring(job, turn)?.filter(canWrite);
  if (!writes) return null;
  return {
    own: writes.filter((call) => isOwn(job, call)),
    others: writes.filter((call) => !isOwn(job, call)),
  };
}

/** The files that a call writes, or null if it may write any. */
export function filesWrittenBy({ tools, paths }: ToolCall): string[] | null {
  return paths.length > 0 && tools.every((tool) => EDITING_TOOLS.includes(tool)) ? paths : null;
}

function callsDuring({ notesTools }: HookJob, { toolsFrom }: TurnState): ToolCall[] | null {
  return notesTools && toolsFrom ? toolCallsAfter(toolsFrom) : null;
}

/** A call that names no session may be anyone's. */
function isOwn({ host, session }: HookJob, call: ToolCall): boolean {
  return !call.session || (call.host === host && call.session === session);
}

function canWrite({ host, tools }: ToolCall): boolean {
  return tools.length === 0 || tools.some((tool) => !READ_ONLY_TOOLS[host]?.includes(tool));
}
