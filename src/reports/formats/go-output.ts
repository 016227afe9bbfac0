// The failures in the text that Go's tests, runtime and compiler print.

import { stripVTControlCharacters } from 'node:util';
import { MAX_MESSAGE_CHARACTERS, type SourceLocation, type Subfailure, sourceLocation } from '../report.ts';

/** How `t.Error` and `t.Log` start an entry. It follows on the same line if the test printed no line end. */
const ENTRY = / {4}([^\s:]+\.go):(\d+): ?(.*)/;
/** The indent of an entry's further lines, with the padding that testify adds. */
const CONTINUATION = /^ {8}(?:\t +\t|\t)?/;
const BUILD_ERROR = /^(?:vet: )?([^\s:][^:\n]*\.\w+):(\d+):(?:\d+:)? (.*(?:\n\t.*)*)/gm;
const CRASH = /^(?:panic|fatal error): /m;
const FRAME = /^(\S+)\(.*\)\n\t(.+\.go):(\d+)/gm;
const PIECE = new RegExp(`[^]{1,${MAX_MESSAGE_CHARACTERS}}(?=\n|$)|[^]{${MAX_MESSAGE_CHARACTERS}}`, 'g');

/**
 * Each entry of a failed test, or else what it printed. A test goes on after `t.Error`, so one row of its table may
 * be an old failure and the next a new one. Go writes `t.Log` in the same way, and the last entry is the most likely
 * to be an error, so that one comes first.
 */
export function failuresIn(output: string): Subfailure[] {
  const entries: Subfailure[] = [];
  let open: Subfailure | undefined;
  for (const text of output.split('\n')) {
    if (open && CONTINUATION.test(text)) {
      open.message += `\n${text.replace(CONTINUATION, '')}`;
      continue;
    }
    const [, file, line, message = ''] = ENTRY.exec(text) ?? [];
    open = file ? { message, ...sourceLocation(file, Number(line)) } : undefined;
    if (open) entries.push(open);
  }
  if (entries.length === 0) return printedIn(output);
  return [...entries.slice(-1), ...entries.slice(0, -1)].flatMap(({ message, ...location }) => {
    const pieces = printedIn(message);
    return (pieces.length > 0 ? pieces : [{ message: '' }]).map((piece) => ({ ...piece, ...location }));
  });
}

/** A long text is split and not cut, since a framework such as Ginkgo prints all of its failures in one test. */
export function printedIn(output: string): Subfailure[] {
  const pieces = stripVTControlCharacters(output).trim().match(PIECE) ?? [];
  return pieces.map((piece) => ({ message: piece.trim() }));
}

export function buildErrorsIn(output: string): Subfailure[] {
  const errors = Array.from(output.matchAll(BUILD_ERROR), ([, file, line, message = '']) => ({
    message: message.slice(0, MAX_MESSAGE_CHARACTERS),
    ...sourceLocation(file, Number(line)),
  }));
  return errors.length > 0 ? errors : printedIn(output.replace(/^# .*/gm, '')).slice(0, 1);
}

export function hasCrashed(output: string): boolean {
  return CRASH.test(output);
}

/** Why a test program ended early: its panic, or else the last that it printed. */
export function crashIn(output: string, importPath: string): Subfailure[] {
  const start = output.search(CRASH);
  if (start < 0) return printedIn(output.trimEnd().slice(-MAX_MESSAGE_CHARACTERS));
  const trace = output.slice(start);
  const [reason = ''] = trace.split('\n\n', 1);
  return [{ message: reason.trim().slice(0, MAX_MESSAGE_CHARACTERS), ...ownFrame(trace, importPath) }];
}

/** The standard library's functions start otherwise than the package's, and a dependency's folder has a version. */
function ownFrame(trace: string, importPath: string): SourceLocation {
  const [host = ''] = importPath.split('/', 1);
  for (const [, name = '', file = '', line] of trace.matchAll(FRAME)) {
    if (name.startsWith(host) && !/@v\d|(?:^|\/)vendor\//.test(file))
      return sourceLocation(file, Number(line));
  }
  return {};
}
