import { linesOf } from '../lines.ts';
import type { Relativize } from '../relativizer.ts';
import {
  MAX_MESSAGE_CHARACTERS,
  type Report,
  sourceLocation,
  type TestResult,
  testReport,
} from '../report.ts';
import { childrenNamed, type XmlElement, type XmlReader } from '../xml.ts';

/** Any other outcome, such as `Timeout` or `Aborted`, is an error. */
const STATUSES = new Map<unknown, TestResult['status']>([
  ['Passed', 'passed'],
  ['Failed', 'failed'],
  ['NotExecuted', 'skipped'],
  ['Inconclusive', 'skipped'],
]);
/** xUnit and Microsoft.Testing.Platform repeat, as an error of the run, that a test has failed. */
const ECHO = /\[FAIL\]$|^Exit code indicates failure: '2'/;
const FRAME = /\) in (.+):line (\d+)$/;

type Row = Omit<TestResult, 'id' | 'name'> & { testId: string | undefined; testName: string };

/** Reads the file of `dotnet test --logger trx`. */
export function trxReader(relativize: Relativize): XmlReader {
  const classes = new Map<string | undefined, string | undefined>();
  // The definitions, which name the classes, come after the results.
  const rows: Row[] = [];
  return {
    take(element) {
      const { name, attributes, parent } = element;
      if (!parent?.parent || parent.parent.parent) return false;
      if (parent.name === 'TestDefinitions' && name === 'UnitTest')
        classes.set(
          attributes.id,
          below(element, 'TestMethod')[0]?.attributes.className?.replace(/, .*/, ''),
        );
      if (parent.name === 'Results' && name === 'UnitTestResult')
        for (const row of rowsOf(element)) rows.push(readRow(row, attributes.testId, relativize));
      return parent.name !== 'ResultSummary';
    },
    finish(root) {
      const tests = rows.map(({ testId, testName, ...result }) => {
        const className = classes.get(testId);
        // xUnit puts the class before a test's name, and NUnit and MSTest do not.
        const name = relativize(
          testName.startsWith(`${className}.`) ? testName.slice(`${className}.`.length) : testName,
        );
        return { id: className ? `${className} > ${name}` : name, name, ...result };
      });
      return reportOf(root, tests, relativize);
    },
  };
}

function reportOf(root: XmlElement, tests: TestResult[], relativize: Relativize): Report {
  const causes = below(root, 'ResultSummary', 'RunInfos', 'RunInfo')
    .filter(({ attributes, text }) => attributes.outcome === 'Error' && !ECHO.test(text.trim()))
    .map(({ text }): TestResult => {
      const message = relativize(text.trim()).slice(0, MAX_MESSAGE_CHARACTERS);
      return { id: 'test run', name: 'test run', status: 'errored', message, subfailures: [] };
    });
  const outcome = below(root, 'ResultSummary')[0]?.attributes.outcome ?? '';
  const hasEnded = causes.length === 0 && ['Completed', 'Passed', 'Failed', 'Warning'].includes(outcome);
  return testReport('trx', [...causes, ...tests], hasEnded ? undefined : 'The run failed outside its tests.');
}

function below(parent: XmlElement, ...path: string[]): XmlElement[] {
  return path.reduce((level, name) => level.flatMap((element) => childrenNamed(element, name)), [parent]);
}

/** MSTest nests the rows of a data-driven test. They stand for it, unless it failed where none of them did. */
function rowsOf(result: XmlElement): XmlElement[] {
  const rows = below(result, 'InnerResults', 'UnitTestResult');
  const isExplained = rows.some(({ attributes }) => attributes.outcome === result.attributes.outcome);
  return isExplained ? rows : [...rows, result];
}

function readRow(result: XmlElement, testId: string | undefined, relativize: Relativize): Row {
  const { testName = '', outcome } = result.attributes;
  const test = { testId, testName, status: STATUSES.get(outcome) ?? 'errored' };
  if (test.status === 'passed' || test.status === 'skipped') return test;

  const textOf = (part: string) =>
    relativize(below(result, 'Output', 'ErrorInfo', part)[0]?.text.trim() ?? '');
  const frames = Array.from(linesOf(textOf('StackTrace')), (line) => FRAME.exec(line));
  // A library that was built elsewhere has its files below `/_/`.
  const [, file, line] = frames.find((frame) => frame && !frame[1]?.startsWith('/_/')) ?? [];
  const message = (textOf('Message') || (outcome ?? '')).slice(0, MAX_MESSAGE_CHARACTERS);
  return { ...test, message, ...sourceLocation(file, Number(line)), subfailures: [] };
}
