import { XmlComment, XmlElement } from '@rgrove/parse-xml';
import type { TestResult } from '../report.ts';
import { childElements, childrenNamed } from '../xml.ts';
import { problemOf } from './junit-failure.ts';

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
  mocha: ({ name }) => /^"(?:before|after) (?:all|each)" hook/.test(name),
  go: ({ name, stated, body }) =>
    name === 'TestMain' ||
    /\[(?:build|setup) failed\]/.test(name) ||
    /^(?:Build error|Runtime error|No test result found)$/.test(stated) ||
    hasGoPanic(body) ||
    (body.startsWith('=== RUN') && !body.includes('--- FAIL')),
};

export function caseFault(element: XmlElement, test: TestResult): string | undefined {
  // pytest leaves a bare element for the test that it was in.
  if (Object.keys(element.attributes).join() === 'time') return 'The run was interrupted in a test.';
  const problem = problemOf(element);
  if (problem === undefined) return undefined;
  const failed = {
    suite: (element.parent instanceof XmlElement && element.parent.attributes.name) || '',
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
  return /^panic: /m.test(output) && /^goroutine \d+ /m.test(output);
}

/** Signs, in the report as a whole, that its test cases do not tell all. */
export function runFault(root: XmlElement): string | undefined {
  if (hasVitestBailed(root)) return 'The run stopped at a failure, before every test had run.';
  if (hasNodeLateError(root)) return 'An error was thrown after its test had ended.';
  return hasNodeHiddenFailure(root)
    ? 'A test failed outside its subtests, and the report omits it.'
    : undefined;
}

/** Vitest writes a file that it never started as empty, and such a test as one that passed in no time at all. */
function hasVitestBailed(root: XmlElement): boolean {
  if (root.attributes.name !== 'vitest tests') return false;
  const suites = childrenNamed(root, 'testsuite');
  const cases = suites.flatMap((suite) => childrenNamed(suite, 'testcase'));
  const failures = cases.filter((test) => problemOf(test));
  if (failures.length === 0) return false;
  // Versions that count whole milliseconds give 0 for a quick test too.
  const isFinelyTimed = failures.some(({ attributes }) => /\.\d{5}/.test(attributes.time ?? ''));
  return [...suites, ...(isFinelyTimed ? cases : [])].some(
    (element) => element.attributes.time === '0' && childElements(element).length === 0,
  );
}

/** Node lists such a test as passed, and mentions the error only in a comment. */
function hasNodeLateError(root: XmlElement): boolean {
  return root.children.some(
    (child) =>
      child instanceof XmlComment && child.content.includes('asynchronous activity after the test ended'),
  );
}

/** Node writes a test with subtests as a suite, without its own failure. Only a closing comment counts that. */
function hasNodeHiddenFailure(root: XmlElement): boolean {
  const comments = root.children.filter((child) => child instanceof XmlComment);
  const stated = comments.map(({ content }) => /^ fail (\d+) $/.exec(content)?.[1]).findLast(Boolean);
  return stated !== undefined && Number(stated) > failingWithin(root);
}

/** The failed test cases, and the suites that hold any. */
function failingWithin(parent: XmlElement): number {
  return childElements(parent).reduce((count, child) => {
    const below = failingWithin(child);
    return count + below + (below > 0 || problemOf(child) ? 1 : 0);
  }, 0);
}
