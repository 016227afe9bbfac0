import { noteToolUse } from '../setup/hook-runs.ts';
import type { HookJob, StopEvent } from './hook-job.ts';
import { type ToolCall, toolCallsAfter } from './tool-log.ts';
import { loadTurn, type TurnState } from './turn-state.ts';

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
  // A command that an earlier turn started in the background can still write, and is the likely writer if no one else is.
  if (event.type === 'stop' && event.background?.hasTasks && !calls.some((call) => canWrite(job, call)))
    return false;
  return !calls.some((call) => isOwn(job, call) && canWrite(job, call));
}

/** Whether another session's turn, which no stop has ended, may have written anything. */
export function mayHaveWritten(job: HookJob, key: string): boolean {
  // A key is the host, the session and, for a subagent, its id. A subagent's calls name its parent's session.
  const session = key.slice(key.indexOf(':') + 1).replace(/\/.*/, '');
  const from = loadTurn(job.store, key)?.toolsFrom;
  const calls = from && toolCallsAfter(from);
  return !calls || calls.some((call) => isOwn({ ...job, session }, call) && canWrite(job, call));
}

/** Null if the turn's tools were not noted. */
export function writesDuring(job: HookJob, turn: TurnState): Writes | null {
  const writes = callsDuring(job, turn)?.filter((call) => canWrite(job, call));
  if (!writes) return null;
  return {
    own: writes.filter((call) => isOwn(job, call)),
    others: writes.filter((call) => !isOwn(job, call)),
  };
}

/** The files that a call writes, or null if it may write any. */
export function filesWrittenBy({ toolsOf }: HookJob, { host, tools, paths }: ToolCall): string[] | null {
  return paths.length > 0 && tools.every((tool) => toolsOf(host)?.editing.includes(tool)) ? paths : null;
}

function callsDuring({ notesTools }: HookJob, { toolsFrom }: TurnState): ToolCall[] | null {
  return notesTools && toolsFrom ? toolCallsAfter(toolsFrom) : null;
}

/** A call that names no session may be anyone's. Hosts are not compared, since one may run the hooks of another. */
function isOwn({ session }: HookJob, call: ToolCall): boolean {
  return !call.session || call.session === session;
}

function canWrite({ toolsOf }: HookJob, { host, tools }: ToolCall): boolean {
  return tools.length === 0 || tools.some((tool) => !toolsOf(host)?.readOnly.includes(tool));
}
