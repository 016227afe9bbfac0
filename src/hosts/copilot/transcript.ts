// Copilot's stop comes without the answer. Its transcript has that, but is written a moment after the hook starts.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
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
  data?: { content?: unknown; toolRequests?: unknown[] };
}

/** The agent's last message before a stop. Never an earlier one: if the transcript does not catch up, there is none. */
export async function findAnswer(payload: Record<string, unknown>): Promise<string | undefined> {
  const path = textOf(payload.transcript_path);
  const stoppedAtMs = Date.parse(textOf(payload.timestamp) ?? '');
  if (!path || Number.isNaN(stoppedAtMs)) return undefined;

  const untilMs = Date.now() + LONGEST_WAIT_MS;
  do {
    const lines = lastLinesOf(path);
    // Copilot records the start of this very hook, after the answer.
    if (Date.parse(eventOn(lines[0]).timestamp ?? '') >= stoppedAtMs) return answerIn(lines);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  } while (Date.now() < untilMs);
  return undefined;
}

function answerIn(lines: string[]): string | undefined {
  for (const line of lines) {
    const { type, agentId, data } = eventOn(line);
    if (agentId) continue;
    if (type === 'user.message') return undefined;
    // A remark that comes with a call of a tool is not an answer.
    if (type === 'assistant.message') return data?.toolRequests?.length ? undefined : textOf(data?.content);
  }
  return undefined;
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
