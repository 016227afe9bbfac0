import { mergeRepeats } from '../merge-repeats.ts';
import type { Relativize } from '../relativizer.ts';
import { MAX_MESSAGE_CHARACTERS, type Report, type TestResult, testReport } from '../report.ts';
import { childElements, childrenNamed, type XmlElement } from '../xml.ts';
import {
  caseFault,
  describeFailure,
  problemOf,
  runFault,
  subfailuresOf,
  suiteFault,
} from './junit-failure.ts';
import { isFromNode, messageWithLineEnds } from './node-test.ts';

/** The id of every test repeats the path of its suites, so that path is capped. */
const MAX_PATH_CHARACTERS = 1000;

export function readJunit(root: XmlElement, relativize: Relativize): Report {
  const records: TestResult[] = [];
  let fault: string | undefined;

  function visit(element: XmlElement, suites: string): void {
    const recordsBefore = records.length;
    for (const child of childElements(element)) {
      if (child.name === 'testcase') {
        const test = readCase(child, suites, relativize);
        records.push(test);
        fault ??= caseFault(child, test);
      }
      visit(child, extendSuitePath(child, suites));
    }
    if (/^testsuites?$/.test(element.name)) fault ??= suiteFault(element, records.length - recordsBefore);
  }
  visit(root, extendSuitePath(root, ''));
  fault ??= runFault(root);
  return testReport('junit', mergeRepeats(records), fault && relativize(fault));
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
    const unsquashed = isFromNode(element) ? messageWithLineEnds(problem) : undefined;
    if (unsquashed) failure.message = relativize(unsquashed).slice(0, MAX_MESSAGE_CHARACTERS);
    const subfailures = subfailuresOf(element, relativize);
    return { ...test, status: problem.name === 'error' ? 'errored' : 'failed', ...failure, subfailures };
  }
  const isSkipped = childrenNamed(element, 'skipped').length > 0 || status === 'disabled';
  return { ...test, status: isSkipped ? 'skipped' : 'passed', ...(file && { file: relativize(file) }) };
}

function idOf(element: XmlElement, suites: string): string {
  const { classname = '', name = '', file } = element.attributes;
  // Only Node 24 and later name the file, and an id has to hold from one version to another.
  if (isFromNode(element)) return suites + name;
  const isRedundant = classname === '' || suites.endsWith(`${classname} > `);
  const id = `${suites}${isRedundant ? '' : `${classname} > `}${name}`;
  return file && !id.includes(file) ? `${file} > ${id}` : id;
}
