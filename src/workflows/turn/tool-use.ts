import { noteToolUse } from '../setup/hook-runs.ts';
import type { HookJob, StopEvent } from './hook-job.ts';
import { type ToolCall, toolCallsAfter } from './tool-log.ts';
import type { TurnState } from './turn-state.ts';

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
  return !calls.some((call) => isOwn(job, call) && canWrite(job, call));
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
