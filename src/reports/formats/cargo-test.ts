import { hasLine, linesOf } from '../lines.ts';
import type { Relativize } from '../relativizer.ts';
import { type Report, type Subfailure, sourceLocation, type TestResult, testReport } from '../report.ts';
import { errorsIn, failureIn } from './rust-output.ts';

// Cargo writes these to stderr. A program that was cut off may have left part of a line before one.
const PROGRAM = /Running (?:unittests )?(\S+\.rs) \((?:.*[/\\])?([\w-]+)-[\da-f]{16}(?:\.\w+)?\)$/;
const VERBOSE_PROGRAM = /Running `\S*[/\\]([\w-]+)-[\da-f]{16}[ `]/;
const DOCTESTS = /^ *Doc-tests (\S+)$/;
const PROGRAM_FAILED = /error: (?:doc)?test failed, to rerun pass /;
const RAN_ALL = /^error: \d+ targets? failed:$/;
const NOT_BUILT =
  /^error: (?:could not compile `|failed to (?:run custom build|parse manifest|load manifest|select a version))/;

// libtest writes these to stdout.
const OPENING = /^running (\d+) tests?$/;
const CLOSING = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored; (\d+) measured/;
const OUTPUT_OF = /^---- (.+) stdout ----$/;
const MODE = / - (?:should panic|compile fail|compile)$/;
const DOCTEST = /^(.+?) - (?:(.+) )?\(line (\d+)\)$/;
const RUST_PATH = /^[\p{ID_Continue}:#]+$/u;

/** Of a longer output, the end is kept. */
const MOST_LINES = 2000;

interface Program {
  name: string;
  /** Doctests come in several batches, and a program with `harness = false` has none. */
  batches: Batch[];
  /** What is printed outside the output of any one test. */
  output: string[];
  hasFailed?: boolean;
  /** The signal or the unusual exit code that ended it. */
  ending?: string;
}

/** From "running 3 tests" to "test result". */
interface Batch {
  size: number;
  started: Map<string, 'passed' | 'skipped'>;
  outputs: Map<string, string[]>;
  /** Takes the lines that follow, once all of the tests have ended. */
  section?: string[];
  /** Known once it has closed. */
  result?: { failed: string[]; others: number };
}

export function isCargoTest(text: string): boolean {
  const isClosed = text.includes('test result: ') && hasLine(text, CLOSING);
  return (
    isClosed ||
    (text.includes('Running') &&
      text.includes('.rs (') &&
      hasLine(text, /^ *Running (?:unittests )?\S+\.rs \(/)) ||
    (/could not compile|failed to /.test(text) && hasLine(text, NOT_BUILT))
  );
}

/** Reads what `cargo test` prints to stdout and stderr. */
export function readCargoTest(text: string, relativize: Relativize): Report {
  const { build, programs, hasRunAll } = gather(relativize(text));
  if (programs.length === 0) {
    const causes = errorsIn(build).map((error) => cause('build', 'build', error));
    return testReport('cargo-test', causes, 'The tests could not be built.');
  }

  const causes: TestResult[] = [];
  let fault: string | undefined;
  const tests = programs.flatMap((program) => {
    const results = program.batches.flatMap((batch) => resultsOf(program, batch));
    const isExplained = !program.hasFailed || results.some(({ status }) => status === 'failed');
    if (!isExplained || program.ending || program.batches.some(({ result }) => !result)) {
      fault ??= `Tests could not be run to their end: ${program.name}`;
      const failure = failureIn(program.output);
      const message = [failure.message, program.ending].filter(Boolean).join('\n');
      causes.push(cause(program.name, program.name, { ...failure, message }));
    }
    const stated = program.batches.reduce((sum, { result, size }) => sum + (result ? size : 0), 0);
    if (results.length < stated) fault ??= 'Not every test is listed. Run cargo test without --quiet.';
    return results;
  });
  if (!hasRunAll && tests.some(({ status }) => status === 'failed'))
    fault ??= 'Nothing shows that the run went on after a failure. Use --no-fail-fast and 2>&1.';
  return testReport('cargo-test', [...causes, ...tests], fault);
}

function gather(text: string) {
  const build: string[] = [];
  const programs: Program[] = [];
  let batch: Batch | undefined;
  let hasRunAll = false;

  for (const line of linesOf(text)) {
    // The captured output of a test may hold any of these lines.
    const name = batch?.section ? undefined : programIn(line);
    const size = batch ? undefined : OPENING.exec(line)?.[1];
    if (name !== undefined || (size && programs.length === 0)) {
      programs.push({ name: name ?? 'tests', batches: [], output: [] });
      batch = undefined;
    }
    const program = programs.at(-1);
    if (!program) keep(build, line);
    else if (size) {
      batch = { size: Number(size), started: new Map(), outputs: new Map() };
      program.batches.push(batch);
    } else if (!batch?.section && PROGRAM_FAILED.test(line)) {
      program.hasFailed = true;
      batch = undefined;
    } else if (batch) {
      addToBatch(batch, line, program.output);
      if (batch.result) batch = undefined;
    } else if (RAN_ALL.test(line)) hasRunAll = true;
    else if (program.hasFailed) program.ending ??= unusualEndingIn(line);
    else if (name === undefined) keep(program.output, line);
  }
  return { build, programs, hasRunAll };
}

/** A program's file name holds a hash of how it was built, which is left out. */
function programIn(line: string): string | undefined {
  const [, source, target] = PROGRAM.exec(line) ?? [];
  if (source) return `${source} (${target})`;
  const documented = DOCTESTS.exec(line)?.[1];
  return documented ? `doctests (${documented})` : VERBOSE_PROGRAM.exec(line)?.[1];
}

/** libtest exits with 101 when tests have failed. */
function unusualEndingIn(line: string): string | undefined {
  return /^ +process didn't exit successfully: .*\((signal: .*|exit \w+: (?!101\))\w+)\)$/.exec(line)?.[1];
}

function addToBatch(batch: Batch, line: string, uncaptured: string[]): void {
  const [passed = 0, failed = 0, ignored = 0, measured = 0] = CLOSING.exec(line)?.slice(1).map(Number) ?? [];
  if (CLOSING.test(line) && passed + failed + ignored + measured === batch.size) {
    // Only this list is sure, since a child process may print between a test's name and its result.
    const listed = failed > 0 ? (batch.section ?? []).slice(-failed) : [];
    const isWhole = listed.length === failed && listed.every((name) => name.startsWith('    '));
    if (isWhole) batch.result = { failed: listed.map((name) => name.trim()), others: batch.size - failed };
    return;
  }
  const owner = batch.section && OUTPUT_OF.exec(line)?.[1];
  if (owner || line === 'failures:' || line === 'successes:') {
    batch.section = [];
    if (owner) batch.outputs.set(owner, batch.section);
  } else if (batch.section) keep(batch.section, line, Math.max(MOST_LINES, batch.size));
  else {
    const [start, end] = [line.indexOf('test '), line.indexOf(' ...')];
    if (start >= 0 && end > start) {
      const name = line.slice(start + 'test '.length, end).replace(MODE, '');
      batch.started.set(name, line.startsWith(' ... ignored', end) ? 'skipped' : 'passed');
    }
    if (!/^test .* \.\.\. (?:ok$|ignored)/.test(line)) keep(uncaptured, line);
  }
}

function keep(lines: string[], line: string, most = MOST_LINES): void {
  if (lines.push(line) >= 2 * most) lines.splice(0, most);
}

function resultsOf(program: Program, { started, outputs, result }: Batch): TestResult[] {
  if (!result) return [];
  const failed = new Set(result.failed);
  const others = [...started].filter(([name]) => !failed.has(name));
  // trybuild prints lines of the same form for its own cases.
  const own =
    others.length > result.others
      ? others.filter(([name]) => RUST_PATH.test(name) || DOCTEST.test(name))
      : others;
  return [
    ...own.map(([name, status]) => ({ ...identify(program, name), status })),
    ...result.failed.map((name): TestResult => {
      const failure = failureIn(outputs.get(name) ?? []);
      return { status: 'failed', ...failure, ...identify(program, name), subfailures: [] };
    }),
  ];
}

/** The name of a doctest holds its line, which an edit above it moves. */
function identify(program: Program, printed: string) {
  const [, file, item, line] = DOCTEST.exec(printed) ?? [];
  if (!file) return { id: `${program.name} > ${printed}`, name: printed };
  const id = [program.name, file, item].filter(Boolean).join(' > ');
  return { id, name: `doctest > ${item ?? file}`, ...sourceLocation(file, Number(line)) };
}

function cause(id: string, name: string, failure: Subfailure): TestResult {
  return { id, name, status: 'errored', ...failure, subfailures: [] };
}
