import { withoutMiddle } from '../../process/plain-text.ts';
import { pathOfUri, type Relativize } from '../relativizer.ts';
import {
  MAX_MESSAGE_CHARACTERS,
  type SourceLocation,
  type Subfailure,
  sourceLocation,
  type TestResult,
} from '../report.ts';
import { childrenNamed, type XmlElement } from '../xml.ts';

// A longer line is data, not a frame, and would slow the patterns.
const MAX_FRAME_CHARACTERS = 400;

const FRAMES = [
  /^(?:❯|at) [^(]*\((?<file>.+?\.\w+):(?<line>\d+)(?::\d+)?\)/, // V8 and the JVM, in a function
  /^at (?:async )?(?<file>.+?\.\w+):(?<line>\d+):\d+/, // V8, at the top level
  /^❯ (?:[^\s/]+ )?(?<file>.+?\.\w+):(?<line>\d+):\d+$/, // vitest
  /^File "(?<file>[^"<]+)", line (?<line>\d+)/, // Python
  /panicked at (?:'.*', )?(?<file>\S+\.rs):(?<line>\d+)/, // Rust
  /^(?:# )?(?<file>[^\s:]+\.(?:py|go|php|rb|c|cc|cpp|exs)):(?<line>\d+)(?::|$| \+0x)/, // pytest, Go and the like
];
const DEPENDENCY =
  /node_modules|(?:site|dist)-packages|lib\/python\d|\bnode:|[( ]internal\/|\/rustc\/|\.cargo\/|\/go\/(?:src|pkg)\/|\/vendor\/|^at (?:[\w.@+-]*\/+)?(?:java|jdk|sun|junit|org\.(?:junit|testng|assertj|hamcrest|opentest4j))\./;
// Go's and Rust's converters put the reason in the body.
const SAYS_NOTHING = /^(?:failed|failure|error|test failure|build error|runtime error|collection failure|)$/i;

/** The error of a test case or a suite, or else its failure. */
export function problemOf(element: XmlElement): XmlElement | undefined {
  if (element.children.length === 0) return undefined;
  // Node reports what a test marked "todo" threw, but does not fail the run for it.
  if (childrenNamed(element, 'skipped').some(({ attributes }) => attributes.type === 'todo'))
    return undefined;
  return childrenNamed(element, 'error')[0] ?? childrenNamed(element, 'failure')[0];
}

/** Why and where a test case failed. */
export function describeFailure(
  testCase: XmlElement,
  problem: XmlElement,
  relativize: Relativize,
): Subfailure {
  const output = () => ['system-err', 'system-out'].flatMap((name) => childrenNamed(testCase, name));
  const body =
    problem.text.trim() ||
    output()
      .map((element) => element.text.trim())
      .join('\n');
  const trace = relativize(body);
  const stated = relativize(problem.attributes.message ?? '').trim();
  const message = SAYS_NOTHING.test(stated) ? reasonIn(trace) || stated : stated;

  const detail = withoutEcho(message) ?? detailIn(trace, message);

  const file = testCase.attributes.file && relativize(testCase.attributes.file);
  return {
    message: message.slice(0, MAX_MESSAGE_CHARACTERS),
    ...(detail && { detail }),
    ...(firstFrame(trace, file) ??
      frameInClass(trace, testCase.attributes.classname) ??
      (file && sourceLocation(file, Number(testCase.attributes.line)))),
  };
}

/** Mocha follows a message with the stack, which starts with the same words. */
function withoutEcho(message: string): string | undefined {
  const echo = /\n\s*\w*Error(?: \[\w+\])?: /.exec(message.slice(0, MAX_MESSAGE_CHARACTERS));
  if (!echo || !message.startsWith(message.slice(echo.index + echo[0].length))) return undefined;
  return message.slice(0, echo.index).trim();
}

/** An attribute may lack the diff that follows its words, and Node strips it of its line ends. The trace has both. */
function detailIn(trace: string, message: string): string | undefined {
  // Node goes on with the fields of its own wrapper of the error.
  const reason = reasonIn(trace).replace(/\]? \{\n +code: 'ERR_TEST_FAILURE'.*/s, '');
  // A Python traceback ends with its cause, which the start of a long one does not reach.
  if (message.length > MAX_MESSAGE_CHARACTERS) return withoutMiddle(message, MAX_MESSAGE_CHARACTERS);
  const start = message === '' || message.includes('\n') ? -1 : reason.indexOf(message.slice(0, 20));
  const detail = start < 0 || reason.lastIndexOf('\n', start) >= 0 ? '' : reason.slice(start);
  return detail.includes('\n') ? withoutMiddle(detail, MAX_MESSAGE_CHARACTERS) : undefined;
}

/** pytest 9 closes the failures of a test's subtests with one that only counts them. */
const SUBTEST_COUNT = /^contains \d+ failed subtests?$/;
const IN_SUBTEST = /\bwith (?:self\.subTest|subtests\.test)\(/;

/** Each failure of a test case that has several, or that fails in subtests. */
export function subfailuresOf(testCase: XmlElement, relativize: Relativize): Subfailure[] {
  const problems = ['error', 'failure'].flatMap((name) => childrenNamed(testCase, name));
  if (problems.length === 1 && !IN_SUBTEST.test(problems[0]?.text ?? '')) return [];
  return problems
    .filter(({ attributes }) => !SUBTEST_COUNT.test(attributes.message ?? ''))
    .map((problem) => describeFailure(testCase, problem, relativize));
}

/** A trace without its stack, or the lines that Go puts around a test's output. */
function reasonIn(trace: string): string {
  return trace
    .replace(/^[ \t]*(?:=== [A-Z]+|--- FAIL:) .*\n?/gm, '')
    .replace(/\n[ \t]*(?:at|❯) .*/s, '')
    .trim();
}

/** The first frame outside the dependencies, or in the test's own file if that is known. */
function firstFrame(trace: string, ownFile = ''): SourceLocation | undefined {
  for (const [untrimmed] of trace.matchAll(/[^\n]+/g)) {
    const text = untrimmed.trim();
    if (text.length > MAX_FRAME_CHARACTERS || !/(?::|line )\d/.test(text) || DEPENDENCY.test(text)) continue;
    const { file, line } = FRAMES.map((pattern) => pattern.exec(text)?.groups).find(Boolean) ?? {};
    const frame = sourceLocation(file && pathOfUri(file), Number(line));
    if (frame.file?.endsWith(ownFile)) return frame;
  }
  return undefined;
}

/** The tests of a library such as Hamcrest lie in packages that are otherwise taken for dependencies. */
function frameInClass(trace: string, classname = ''): SourceLocation | undefined {
  const frame =
    classname && trace.split('\n').find((line) => /^\s*at /.test(line) && line.includes(`${classname}.`));
  const [, file, line] = /\((\w+\.(?:java|kt|groovy|scala)):(\d+)\)/.exec(frame || '') ?? [];
  return file ? sourceLocation(file, Number(line)) : undefined;
}

interface FailedCase {
  suite: string;
  classname: string;
  name: string;
  /** The `message` attribute, and the text, of the failure or error. */
  stated: string;
  body: string;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;

/** JUnit has no way to say that tests did not run, so each runner makes up a failed test case. */
const STAND_INS: Record<string, (failed: FailedCase) => boolean> = {
  pytest: ({ stated }) => stated === 'collection failure' || stated === 'internal error',
  unittest: ({ classname }) => classname.endsWith('loader._FailedTest'),
  jest: ({ classname }) => /^Test (?:suite failed to run|execution failure)/.test(classname),
  vitest: ({ suite, name }) => suite === 'vitest unhandled errors' || (name === suite && SCRIPT.test(name)),
  node: ({ classname, name, stated }) =>
    classname === 'test' && SCRIPT.test(name) && /^test (?:failed|timed out)/.test(stated),
  mocha: ({ name }) => /^"(?:before|after) (?:all|each)" hook|^Uncaught error outside test suite/.test(name),
  bun: ({ name }) => name === '(unhandled error)' || name === '(unnamed)',
  go: ({ name, stated, body }) =>
    name === 'TestMain' ||
    /\[(?:build|setup) failed\]/.test(name) ||
    /^(?:Build error|Runtime error|No test result found)$/.test(stated) ||
    hasGoPanic(body) ||
    (body.startsWith('=== RUN') && !body.includes('--- FAIL')),
};

export function caseFault(element: XmlElement, test: TestResult): string | undefined {
  // pytest leaves a bare element for the test that it was in.
  if (test.name === '' && Object.keys(element.attributes).join() === 'time')
    return 'The run was interrupted in a test.';
  const problem = problemOf(element);
  if (problem === undefined) return undefined;
  const failed = {
    suite: element.parent?.attributes.name ?? '',
    classname: element.attributes.classname ?? '',
    name: element.attributes.name ?? '',
    stated: problem.attributes.message ?? '',
    body: problem.text,
  };
  const isStandIn = Object.values(STAND_INS).some((matches) => matches(failed));
  return isStandIn ? `Tests could not be loaded or run to their end: ${test.name}` : undefined;
}

/** A failure of the suite that no test case stands for. */
export function suiteFault(suite: XmlElement, testCount: number): string | undefined {
  const { name, errors, failures } = suite.attributes;
  const hasPanicked = childrenNamed(suite, 'system-out').some(({ text }) => hasGoPanic(text));
  const hasFailed =
    (hasPanicked && Number(failures) > 0) ||
    problemOf(suite) !== undefined ||
    (testCount === 0 && (Number(errors) > 0 || Number(failures) > 0));
  return hasFailed ? `A suite failed outside its tests${name ? `: ${name}` : '.'}` : undefined;
}

function hasGoPanic(output: string): boolean {
  return output.includes('panic: ') && /^panic: /m.test(output) && /^goroutine \d+ /m.test(output);
}
