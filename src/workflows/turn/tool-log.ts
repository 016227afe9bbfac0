// The calls of tools by every session on this machine, in order. The launcher appends a line before each call.
import { appendFileSync, closeSync, fstatSync, openSync, readSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { qgateHome } from '../../config/home.ts';
import { newId } from '../../decision/new-id.ts';

export const TOOL_LOG = 'tool-calls.log';

/** What the launcher copies from a payload, for `grep -E`. It matches no command, and no content of a file. */
export const NOTED_FIELDS = [
  String.raw`"(session_id|conversation_id|parent_agent_id|cwd|tool_name|path|file_path|notebook_path)" *: *"([^"\\]|\\.)*"`,
  String.raw`\*\*\* ((Add|Update|Delete) File|Move to): [^"\\]*`,
].join('|');

const LARGEST_LOG_BYTES = 4 * 2 ** 20;
const NAME_BYTES = 40;

/** A place in the log. Its first bytes tell one log from the next. */
export interface LogPosition {
  log: string;
  offset: number;
}

export interface ToolCall {
  host: string;
  /** Absent if the payload could not be made out. */
  session?: string;
  cwd?: string;
  /** More than one if the tool's input has a field of that name too. */
  tools: string[];
  /** The files that the tool's input names, by their whole paths. */
  paths: string[];
}

/** Where the log ends now. A log that has grown large is begun again. */
export function endOfToolLog(): LogPosition | undefined {
  const path = join(qgateHome(), TOOL_LOG);
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (size > LARGEST_LOG_BYTES) rmSync(path, { force: true });
    if (size > LARGEST_LOG_BYTES || size < NAME_BYTES)
      appendFileSync(path, `${`# ${newId()}`.padEnd(NAME_BYTES)}\n`, { mode: 0o600 });
    return withLog((read, offset) => ({ log: read(0, NAME_BYTES), offset }));
  } catch {
    // With no position, the turn answers for every change.
    return undefined;
  }
}

/** The calls after a position, or null if that log is gone. */
export function toolCallsAfter({ log, offset }: LogPosition): ToolCall[] | null {
  try {
    return withLog((read, size) => {
      if (size < offset || read(0, NAME_BYTES) !== log) return null;
      const lines = read(offset, size - offset).split('\n');
      return lines.filter((line) => line !== '' && !line.startsWith('#')).map(parseCall);
    });
  } catch {
    return null;
  }
}

function withLog<T>(work: (read: (offset: number, length: number) => string, size: number) => T): T {
  const file = openSync(join(qgateHome(), TOOL_LOG), 'r');
  const read = (offset: number, length: number) => {
    const bytes = Buffer.alloc(length);
    return bytes.toString('utf8', 0, readSync(file, bytes, 0, length, offset));
  };
  try {
    return work(read, fstatSync(file).size);
  } finally {
    closeSync(file);
  }
}

function parseCall(line: string): ToolCall {
  const [host = '', ...fields] = line.split('\t');
  try {
    // A tool's input may have a field of any name, so a parent counts only ahead of the tool's name.
    const toolAt = fields.findIndex((field) => field.startsWith('"tool_name"'));
    const members = fields
      .filter((field, index) => index < toolAt || !field.startsWith('"parent_agent_id"'))
      .filter((field) => field.startsWith('"'))
      .map((field): Record<string, string> => JSON.parse(`{${field}}`));
    const valuesOf = (key: string) => members.flatMap((member) => member[key] ?? []);
    // Hosts put their own fields before the tool's input.
    const [cwd] = valuesOf('cwd');
    // Copilot gives a subagent a session of its own, and Cursor has its own name for a session.
    const [session] = ['parent_agent_id', 'session_id', 'conversation_id'].flatMap(valuesOf);
    const tools = valuesOf('tool_name');
    const named = tools.includes('apply_patch')
      ? fields.flatMap((field) => /^\*\*\* [^:]+: (.+)/.exec(field)?.[1] ?? [])
      : ['path', 'file_path', 'notebook_path'].flatMap(valuesOf);
    return { host, session, cwd, tools, paths: named.map((path) => resolve(cwd ?? '/', path)) };
  } catch {
    // Two long lines that were written at once can be mixed up.
    return { host, tools: [], paths: [] };
  }
}
