import type { TestResult } from '../report.ts';
import { childElements, XmlElement } from '../xml.ts';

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
  go: ({ name, stated, body }) =>
    name === 'TestMain' ||
    /\[(?:build|setup) failed\]/.test(name) ||
    /^(?:Build error|Runtime error|No test result found)$/.test(stated) ||
    (/^panic: /m.test(body) && /^goroutine \d+ /m.test(body)),
};

export function caseFault(element: XmlElement, test: TestResult): string | undefined {
  const problem = problemIn(element);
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
  const hasFailed =
    problemIn(suite) !== undefined || (testCount === 0 && (Number(errors) > 0 || Number(failures) > 0));
  return hasFailed ? `A suite failed outside its tests${name ? `: ${name}` : '.'}` : undefined;
}

function problemIn(element: XmlElement): XmlElement | undefined {
  return childElements(element).find(({ name }) => name === 'error' || name === 'failure');
}
