// Copilot's stop comes without the answer, and lists no subagents. Its transcript has both, but lags behind the hook.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { StopDetails } from '../host.ts';
import { textOf } from '../protocol.ts';

const LONGEST_WAIT_MS = 2000;
const POLL_MS = 5;
/** A transcript grows with its session, and the answer is among its last lines. */
const TAIL_BYTES = 2 ** 20;

interface TranscriptEvent {
  type?: string;
  timestamp?: string;
  /** Set on the events of a subagent. */
  agentId?: string;
  data?: { content?: unknown; toolRequests?: unknown[]; toolCallId?: string };
}

/** Gives nothing if the transcript does not catch up, since its last answer would then be an earlier one. */
export async function completeStop(payload: Record<string, unknown>): Promise<StopDetails> {
  const path = textOf(payload.transcript_path);
  const stoppedAtMs = Date.parse(textOf(payload.timestamp) ?? '');
  if (!path || Number.isNaN(stoppedAtMs)) return {};

  const untilMs = Date.now() + LONGEST_WAIT_MS;
  do {
    const lines = lastLinesOf(path);
    // Copilot records the start of this very hook, after the answer.
    if (Date.parse(eventOn(lines[0]).timestamp ?? '') >= stoppedAtMs) {
      const events = [...sinceLastPrompt(lines)];
      const background = hasRunningSubagent(events) ? { hasTasks: true, hasSubagents: true } : undefined;
      return { answer: answerIn(events), background };
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  } while (Date.now() < untilMs);
  return {};
}

/** A subagent of an earlier turn may have ended with its process, and left no record of that. */
function* sinceLastPrompt(lines: string[]): Generator<TranscriptEvent> {
  for (const line of lines) {
    const event = eventOn(line);
    if (event.type === 'user.message' && !event.agentId) return;
    yield event;
  }
}

function answerIn(events: TranscriptEvent[]): string | undefined {
  const { data } = events.find(({ type, agentId }) => type === 'assistant.message' && !agentId) ?? {};
  // A remark that comes with a call of a tool is not an answer.
  return data?.toolRequests?.length ? undefined : textOf(data?.content);
}

function hasRunningSubagent(events: TranscriptEvent[]): boolean {
  const callsAt = (...types: string[]) =>
    events.filter(({ type = '' }) => types.includes(type)).map(({ data }) => data?.toolCallId);
  const ended = callsAt('subagent.completed', 'subagent.failed');
  return callsAt('subagent.started').some((call) => !ended.includes(call));
}

/** The last first, without one that is still being written. None if the file cannot be read, or is not there yet. */
function lastLinesOf(path: string): string[] {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, TAIL_BYTES));
    const length = readSync(file, bytes, 0, bytes.length, size - bytes.length);
    return bytes.toString('utf8', 0, length).split('\n').slice(0, -1).reverse();
  } catch {
    return [];
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function eventOn(line = ''): TranscriptEvent {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}
