import type { Relativize } from '../relativizer.ts';
import type { Report, TestResult } from '../report.ts';
import { childElements, type XmlElement } from '../xml.ts';
import { describeFailure } from './junit-failure.ts';
import { caseFault, suiteFault } from './junit-faults.ts';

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
      visit(child, within(child, suites));
    }
    if (/^testsuites?$/.test(element.name)) fault ??= suiteFault(element, tests.length - testsBefore);
  }
  visit(root, within(root, ''));

  const summary = { tests: tests.length, passed: 0, failed: 0, errored: 0, skipped: 0 };
  for (const { status } of tests) summary[status] += 1;
  return { format: 'junit', summary, tests, ...(fault && { fault: relativize(fault) }) };
}

function within({ name, attributes }: XmlElement, suites: string): string {
  return name === 'testsuite' && attributes.name ? `${suites}${attributes.name} > ` : suites;
}

function readCase(element: XmlElement, suites: string, relativize: Relativize): TestResult {
  const { classname = '', name = '', file, status } = element.attributes;
  const isRepeat = classname === '' || suites.endsWith(`${classname} > `);
  const test = {
    id: relativize(`${suites}${isRepeat ? '' : `${classname} > `}${name}`),
    name: relativize(name),
  };

  const children = childElements(element);
  const named = (tag: string) => children.find((child) => child.name === tag);
  const problem = named('error') ?? named('failure');
  if (problem) {
    const failure = describeFailure(element, problem, relativize);
    return { ...test, status: problem.name === 'error' ? 'errored' : 'failed', ...failure };
  }
  const isSkipped = named('skipped') !== undefined || status === 'disabled';
  return { ...test, status: isSkipped ? 'skipped' : 'passed', ...(file && { file: relativize(file) }) };
}
