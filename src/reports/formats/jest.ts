import { plainText, withoutMiddle } from '../../process/plain-text.ts';
import { type Fields, fieldsOf, listOf, numberOf, stringOf } from '../json.ts';
import type { Relativize } from '../relativizer.ts';
import {
  MAX_MESSAGE_CHARACTERS,
  type Report,
  type Subfailure,
  sourceLocation,
  type TestResult,
  testReport,
} from '../report.ts';

const SUITE_FAILED = '● Test suite failed to run';
/** Jest puts a page of general advice before the cause of a syntax error. */
const ADVICE = /Jest encountered an unexpected token.*?\n\s*Details:/s;

/** The output of `jest --json`. */
export function isJest(data: unknown): boolean {
  const { numTotalTests, testResults } = fieldsOf(data);
  return typeof numTotalTests === 'number' && Array.isArray(testResults);
}

export function readJest(data: unknown, relativize: Relativize): Report {
  const run = fieldsOf(data);
  const clean = (text: unknown) => relativize(plainText(stringOf(text) ?? ''));
  const tests: TestResult[] = [];
  let fault = runFault(run);
  for (const suite of listOf(run.testResults).map(fieldsOf)) {
    const file = clean(suite.name);
    const own = listOf(suite.assertionResults).map((test) => readTest(fieldsOf(test), file, clean));
    tests.push(...own);

    const output = clean(suite.message);
    const isUnexplained = suite.status === 'failed' && own.every(({ status }) => status !== 'failed');
    if (!isUnexplained && !output.includes(SUITE_FAILED)) continue;
    const cause = (output.split(SUITE_FAILED).at(-1) ?? '').replace(ADVICE, '').replace(/^ {4}/gm, '');
    tests.push({ id: file, name: file, status: 'errored', ...describeFailure(cause, file), subfailures: [] });
    fault ??= `Tests could not be loaded or run to their end: ${file}`;
  }
  return testReport('jest', tests, fault);
}

function readTest(test: Fields, file: string, clean: (text: unknown) => string): TestResult {
  const name = clean(test.title);
  const id = [file, ...listOf(test.ancestorTitles).map(clean), name].join(' > ');
  if (test.status !== 'failed')
    return { id, name, status: test.status === 'passed' ? 'passed' : 'skipped', file };
  // A test and its `afterEach` can both fail.
  const failures = listOf(test.failureMessages).map((trace) => describeFailure(clean(trace), file));
  return {
    id,
    name,
    status: 'failed',
    file,
    ...failures[0],
    subfailures: failures.length > 1 ? failures : [],
  };
}

function describeFailure(trace: string, file: string): Subfailure {
  const line = trace.includes(`${file}:`) ? trace.split(`${file}:`)[1] : undefined;
  return {
    message: withoutMiddle(trace.replace(/\n[ \t]+at .*/s, '').trim(), MAX_MESSAGE_CHARACTERS),
    ...sourceLocation(file, numberOf(line?.match(/^\d+/)?.[0])),
  };
}

function runFault({ wasInterrupted, numTotalTestSuites, testResults }: Fields): string | undefined {
  if (wasInterrupted === true) return 'The run was interrupted.';
  return (numberOf(numTotalTestSuites) ?? 0) > listOf(testResults).length
    ? 'The run stopped at a failure, before every test had run.'
    : undefined;
}
