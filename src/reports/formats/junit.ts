import { mergeRepeats } from '../merge-repeats.ts';
import type { Relativize } from '../relativizer.ts';
import { MAX_MESSAGE_CHARACTERS, type TestResult, testReport, unknownFormat } from '../report.ts';
import { childrenNamed, detached, type XmlElement, type XmlReader } from '../xml.ts';
import { caseFault, describeFailure, problemOf, subfailuresOf, suiteFault } from './junit-failure.ts';
import { JunitRun } from './junit-run.ts';
import { isFromNode, messageWithLineEnds } from './node-test.ts';

/** The id of every test repeats the path of its suites, so that path is capped. */
const MAX_PATH_CHARACTERS = 1000;

const SUITE = /^testsuites?$/;

export function junitReader(relativize: Relativize): XmlReader {
  const records: TestResult[] = [];
  const run = new JunitRun();
  const paths = new WeakMap<XmlElement, string>();
  let hasSuite = false;
  let fault: string | undefined;

  function pathOf(element: XmlElement | undefined): string {
    if (!element) return '';
    const path = paths.get(element) ?? extendSuitePath(element, pathOf(element.parent));
    paths.set(element, path);
    return path;
  }

  return {
    take(element) {
      if (element.name === 'testcase') {
        const test = readCase(element, pathOf(element.parent), relativize);
        records.push(test);
        fault ??= caseFault(element, test);
      } else if (SUITE.test(element.name)) {
        hasSuite ||= element.name === 'testsuite' && !element.parent?.parent;
        fault ??= suiteFault(element, run.tallyWithin(element).cases);
      } else {
        return false;
      }
      run.note(element);
      return true;
    },
    finish(root, comments) {
      if (SUITE.test(root.name)) fault ??= suiteFault(root, records.length);
      else if (!hasSuite) throw unknownFormat();
      fault ??= run.fault(root, comments);
      return testReport('junit', mergeRepeats(records), fault && relativize(fault));
    },
  };
}

function extendSuitePath({ name, attributes }: XmlElement, suites: string): string {
  if (name !== 'testsuite' || !attributes.name) return suites;
  return `${suites}${attributes.name} > `.slice(-MAX_PATH_CHARACTERS);
}

function readCase(element: XmlElement, suites: string, relativize: Relativize): TestResult {
  const { name = '', file, status } = element.attributes;
  const id = relativize(idOf(element, suites));
  const problem = problemOf(element);
  if (problem) {
    const failure = describeFailure(element, problem, relativize);
    const unsquashed = isFromNode(element) ? messageWithLineEnds(problem) : undefined;
    if (unsquashed) failure.message = relativize(unsquashed).slice(0, MAX_MESSAGE_CHARACTERS);
    const subfailures = subfailuresOf(element, relativize);
    // A copy lets go of the trace, of which these texts are parts.
    return structuredClone({
      id,
      name: relativize(name),
      status: problem.name === 'error' ? 'errored' : 'failed',
      ...failure,
      subfailures,
    });
  }
  const isSkipped = childrenNamed(element, 'skipped').length > 0 || status === 'disabled';
  const result = isSkipped ? 'skipped' : 'passed';
  const own = relativize(name);
  // A part of the id takes less memory than a copy.
  const kept = id.endsWith(own) ? id.slice(id.length - own.length) : detached(own);
  return file
    ? { id, name: kept, status: result, file: detached(relativize(file)) }
    : { id, name: kept, status: result };
}

function idOf(element: XmlElement, suites: string): string {
  const { classname = '', name = '', file } = element.attributes;
  // Only Node 24 and later name the file, and an id has to hold from one version to another.
  if (isFromNode(element)) return suites + name;
  const isRedundant = classname === '' || suites.endsWith(`${classname} > `);
  const id = `${suites}${isRedundant ? '' : `${classname} > `}${name}`;
  return file && !id.includes(file) ? `${file} > ${id}` : id;
}
