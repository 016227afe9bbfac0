import type { Relativize } from '../relativizer.ts';
import type { Report, TestResult } from '../report.ts';
import { childElements, childrenNamed, type XmlElement } from '../xml.ts';
import { caseFault, describeFailure, problemOf, runFault, suiteFault } from './junit-failure.ts';

/** The id of every test repeats the path of its suites, so that path is capped. */
const MAX_PATH_CHARACTERS = 1000;

export function readJunit(root: XmlElement, relativize: Relativize): Report {
  const tests: TestResult[] = [];
  let fault: string | undefined;

  function visit(element: XmlElement, suites: string): void {
    const testsBefore = tests.length;
    for (const child of childElements(element)) {
      if (child.name === 'testcase') {
        const test = readCase(child, suites, relativize);
        tests.push(test);
        fault ??= caseFault(child, test);
      }
      visit(child, extendSuitePath(child, suites));
    }
    if (/^testsuites?$/.test(element.name)) fault ??= suiteFault(element, tests.length - testsBefore);
  }
  visit(root, extendSuitePath(root, ''));
  fault ??= runFault(root);

  const summary = { tests: tests.length, passed: 0, failed: 0, errored: 0, skipped: 0 };
  for (const { status } of tests) summary[status] += 1;
  return { format: 'junit', summary, tests, ...(fault && { fault: relativize(fault) }) };
}

function extendSuitePath({ name, attributes }: XmlElement, suites: string): string {
  if (name !== 'testsuite' || !attributes.name) return suites;
  return `${suites}${attributes.name} > `.slice(-MAX_PATH_CHARACTERS);
}

function readCase(element: XmlElement, suites: string, relativize: Relativize): TestResult {
  const { name = '', file, status } = element.attributes;
  const test = { id: relativize(idOf(element, suites)), name: relativize(name) };
  const problem = problemOf(element);
  if (problem) {
    const failure = describeFailure(element, problem, relativize);
    return { ...test, status: problem.name === 'error' ? 'errored' : 'failed', ...failure };
  }
  const isSkipped = childrenNamed(element, 'skipped').length > 0 || status === 'disabled';
  return { ...test, status: isSkipped ? 'skipped' : 'passed', ...(file && { file: relativize(file) }) };
}

function idOf({ attributes: { classname = '', name = '', file } }: XmlElement, suites: string): string {
  // Node gives "test" as the class of every test.
  const isRedundant = classname === '' || classname === 'test' || suites.endsWith(`${classname} > `);
  const id = `${suites}${isRedundant ? '' : `${classname} > `}${name}`;
  return file && !id.includes(file) ? `${file} > ${id}` : id;
}
