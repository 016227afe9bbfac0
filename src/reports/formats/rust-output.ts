// What rustc and a failing Rust test print.
import { MAX_MESSAGE_CHARACTERS, type SourceLocation, type Subfailure, sourceLocation } from '../report.ts';

const PANIC = /^thread '.*' (?:\(\d+\) )?panicked at (\S+):(\d+):\d+:$/;
const BACKTRACE = /^stack backtrace:$/i;
const FRAME = /^\s+(?:\d+: |at )/;
const HINT = /^note: .*RUST_BACKTRACE/;
/** How a test that did not panic says why it failed. */
const REASON = /^(?:Error: |note: test did not panic|thread '.*' .*has overflowed its stack)/;
const ERROR = /^error(?:\[\w+\])?: /;
/** These only count the errors before them. */
const TALLY =
  /^error: (?:could not compile|aborting due to|\d+ targets? failed|(?:doc)?test failed, to rerun)/;
const PLACE = /^ *--> (.+):(\d+):\d+$/;
const LABEL = /^ *\|[ |_-]*\^[\^_-]* (.+)/;
const DEPENDENCY = /^\/rustc\/|^library\/|\.cargo\/|\.rustup\//;
const LAST_LINES = 10;

/** Why and where a test failed, by its output. A backtrace is left out, since it changes with any edit. */
export function failureIn(output: readonly string[]): Subfailure {
  const start = output.findIndex((line) => PANIC.test(line) || REASON.test(line));
  const [compileError] = start < 0 ? errorsIn(output) : [];
  if (compileError) return compileError;

  const said: string[] = [];
  let location: SourceLocation | undefined;
  let isInBacktrace = false;
  for (const line of output.slice(start < 0 ? -LAST_LINES : start)) {
    isInBacktrace = BACKTRACE.test(line) || (isInBacktrace && FRAME.test(line));
    const [, file, number] = PANIC.exec(line) ?? [];
    if (file && !DEPENDENCY.test(file)) location ??= sourceLocation(file, Number(number));
    if (!file && !isInBacktrace && !HINT.test(line)) said.push(line.replace(/^(thread '.*') \(\d+\)/, '$1'));
  }
  return { message: said.join('\n').slice(0, MAX_MESSAGE_CHARACTERS), ...location };
}

/** The errors of rustc and of cargo itself, without the excerpts of source, whose line numbers move. */
export function errorsIn(output: readonly string[]): Subfailure[] {
  const errors: Subfailure[] = [];
  let open: Subfailure | undefined;
  let isInCause = false;
  for (const line of output) {
    if (ERROR.test(line) || line.startsWith('warning')) {
      open = ERROR.test(line) && !TALLY.test(line) ? { message: line } : undefined;
      if (open) errors.push(open);
      isInCause = false;
    } else if (open) {
      const [, file, number] = PLACE.exec(line) ?? [];
      if (file && !open.file) Object.assign(open, sourceLocation(file, Number(number)));
      const detail = isInCause ? line.trim() : LABEL.exec(line)?.[1];
      // A build script's own words come last, after all that it has printed for cargo.
      if (detail && !detail.startsWith('cargo:'))
        open.message = `${open.message}\n${detail}`.slice(0, MAX_MESSAGE_CHARACTERS);
      isInCause ||= line === 'Caused by:';
    }
  }
  return errors;
}
