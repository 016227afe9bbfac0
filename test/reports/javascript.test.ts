import { describe, expect, test } from 'vitest';
import { newFailures } from '../../src/gates/baseline/gate-run.ts';
import type { FindingReport, TestReport } from '../../src/reports/report.ts';
import { read } from './read.ts';

describe('Jest', () => {
  const result = (title: string, status: string, ...failureMessages: string[]) => ({
    ancestorTitles: ['cart'],
    title,
    status,
    failureMessages,
  });
  const run = (suite: object, rest = {}) => ({
    numTotalTests: 3,
    numTotalTestSuites: 1,
    testResults: [{ name: '/my app/a.test.js', status: 'failed', assertionResults: [], ...suite }],
    ...rest,
  });
  const trace = 'Error: \x1b[2mexpect\x1b[22m\n\n- 1\n+ 2\n    at Object.toEqual (/my app/a.test.js:7:72)';
  const assertionResults = [result('ok', 'passed'), result('bad', 'failed', trace), result('soon', 'todo')];

  test('lists each test, with the cause and the line of a failure', () => {
    const report = read(run({ assertionResults })) as TestReport;
    expect(report).not.toHaveProperty('fault');
    expect(report.summary).toEqual({ tests: 3, passed: 1, failed: 1, errored: 0, skipped: 1 });
    expect(report.tests[1]).toMatchObject({
      id: 'a.test.js > cart > bad',
      message: 'Error: expect\n\n- 1\n+ 2',
      file: 'a.test.js',
      line: 7,
    });
  });

  test('gives the cause of a file that cannot be loaded, without the advice before it', () => {
    const message =
      '  ● Test suite failed to run\n\n    Jest encountered an unexpected token\n\n    Jest failed to parse a file.\n\n    Details:\n\n    SyntaxError: /my app/a.test.js: Unexpected token (2:0)\n';
    expect(read(run({ message }))).toMatchObject({
      fault: expect.stringContaining('a.test.js'),
      tests: [{ status: 'errored', message: 'SyntaxError: a.test.js: Unexpected token (2:0)' }],
    });
  });

  test.each([
    [{ message: '  ● cart › bad\n\n  ● Test suite failed to run\n\n    late\n' }, {}],
    [{}, { wasInterrupted: true }],
    [{}, { numTotalTestSuites: 2 }],
  ])('has a fault with %j and %j', (suite, rest) => {
    expect(read(run({ assertionResults, ...suite }, rest))).toHaveProperty('fault');
  });
});

describe('tsc', () => {
  const END = 'Files:          8\nCheck time:  0.33s\nTotal time:  1.62s\n';
  const error = (line: number) =>
    `src/(shop)/a.ts(${line},27): error TS2322: Type 'A' is not assignable to type 'B'.\n  Types of property 'b' are incompatible.\n`;

  test('a clean run has no findings', () => {
    expect(read(`\n> types\n> tsc\n\n${END}`)).toEqual({
      format: 'tsc',
      summary: { errors: 0, warnings: 0, notes: 0 },
      findings: [],
    });
  });

  test('an error keeps its id when its line moves', () => {
    const report = read((error(1) + error(9) + END).replaceAll('\n', '\r\n')) as FindingReport;
    expect(report).not.toHaveProperty('fault');
    expect(report.findings).toMatchObject([
      { rule: 'TS2322', file: 'src/(shop)/a.ts', line: 1, message: expect.stringMatching(/B'\.\n {2}Types/) },
      { id: report.findings[0]?.id, line: 9 },
    ]);
  });

  test.each([
    [`b.ts(2,1): error TS1005: ')' expected.\n${END}`, 'checked no types'],
    ["error TS5058: The specified path does not exist: 'nope'.\n", 'checked no types'],
    [`a.ts:1:7 - error TS2322: No.\n${END}`, 'in another form'],
    [error(1), 'ran to its end'],
  ])('%j may hide other errors', (text, fault) => expect(read(text).fault).toContain(fault));
});

describe('node --test', () => {
  const HEADLINE = 'Expected values to be strictly deep-equal:\n+ actual - expected';
  const SHORT = `${HEADLINE} ... Lines skipped\n\n  {\n+   a: 1,\n-   a: 2,\n    b: [\n...\n      2\n    ]\n  }`;
  const WHOLE = `${HEADLINE}\n\n  {\n+   a: 1,\n-   a: 2,\n    b: [\n      1,\n      2\n    ]\n  }`;
  const testsOf = (message: string, lineEnd: string, file = '') =>
    (
      read(`<testsuites><testcase name="deep" classname="test" ${file}>
<failure type="testCodeFailure" message="${message.replaceAll('\n', lineEnd)}">
[Error [ERR_TEST_FAILURE]: ${message}] {
  code: 'ERR_TEST_FAILURE'
}</failure></testcase></testsuites>`) as TestReport
    ).tests;
  const versions = () => [
    testsOf(SHORT, ''),
    testsOf(WHOLE, ''),
    testsOf(WHOLE, '&#10;', 'file="/my app/a.test.js"'),
  ];

  test('a failure under Node 20, 22 or 24 is known under the others', () => {
    for (const now of versions())
      for (const known of versions()) expect(newFailures(now, known, { byMessage: true })).toEqual([]);
  });

  test('another value is another failure', () => {
    const other = testsOf(WHOLE.replace('a: 1', 'a: 3'), '');
    for (const known of versions()) expect(newFailures(other, known, { byMessage: true })).toHaveLength(1);
  });
});

test.each(['(unhandled error)', '(unnamed)', 'Uncaught error outside test suite'])(
  'the test that Bun or Mocha makes up as %j is a fault',
  (name) => {
    const report = `<testsuite><testcase name="${name}"><failure>late</failure></testcase></testsuite>`;
    expect(read(report)).toHaveProperty('fault');
  },
);
