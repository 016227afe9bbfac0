import { expect, test } from 'vitest';
import type { FindingReport } from '../../src/index.ts';
import { read } from './read.ts';

const eslint = (...messages: object[]) => [{ filePath: '/my app/a.js', messages, errorCount: 9 }];
const rule = (id: string, level: string) => ({ id, defaultConfiguration: { level } });
const tool = {
  driver: { name: 'Scan', rules: [{ ...rule('E', 'error'), messageStrings: { m: { text: 'Drop {0}' } } }] },
  extensions: [{ name: 'pack', rules: [rule('N', 'note')] }],
};
const sarif = (...runs: object[]) => ({ version: '2.1.0', runs: runs.map((run) => ({ tool, ...run })) });

test('ESLint messages count by severity', () => {
  const files = eslint(
    { ruleId: 'semi', severity: 2, message: 'Add ;', line: 3 },
    { severity: '1', message: 'Hm' },
  );
  expect(read(files)).toStrictEqual({
    format: 'eslint',
    summary: { errors: 1, warnings: 1, notes: 0 },
    findings: [
      { id: 'a.js > semi > Add ;', rule: 'semi', level: 'error', message: 'Add ;', file: 'a.js', line: 3 },
      { id: 'a.js > Hm', rule: null, level: 'warning', message: 'Hm', file: 'a.js' },
    ],
  });
  expect(read({ results: files, metadata: { rulesMeta: {} } })).toEqual(read(files));
  expect(read([]).summary).toEqual({ errors: 0, warnings: 0, notes: 0 });
});

test.each([
  ['x is declared on line 3 column 7.', 'x is declared on line 40 column 9.', true],
  ['first seen at /my app/b.js:3:1', 'first seen at b.js:40:2', true],
  ['Impure call\n> 3 | f()', 'Impure call\n> 40 | f()', true],
  ['x1 is unused', 'x2 is unused', false],
  ['No magic number: 3', 'No magic number: 40', false],
])('%j and %j are the same finding: %s', (first, second, isSame) => {
  const { findings } = read(
    eslint({ message: first, line: 5 }, { message: second, line: 50 }),
  ) as FindingReport;
  expect(findings[0]?.id === findings[1]?.id).toBe(isSame);
});

test.each([
  [{ ruleId: 'E', level: 'note' }, ['note']],
  [{ ruleId: 'E' }, ['error']],
  [{ ruleId: 'E', ruleIndex: -1 }, ['error']],
  [{ ruleIndex: 0 }, ['error']],
  [{ ruleId: 'N' }, ['note']],
  [{ rule: { index: 0, toolComponent: { index: 0 } } }, ['note']],
  [{ ruleIndex: 0, rule: { toolComponent: { name: 'pack' } } }, ['note']],
  [{ ruleId: 'other' }, ['warning']],
  [{ ruleId: 'E', kind: 'pass' }, []],
  [{ level: 'none' }, []],
  [{ suppressions: [] }, ['warning']],
  [{ suppressions: [{ status: 'rejected' }, { status: 'underReview' }] }, ['warning']],
  [{ suppressions: [{ status: 'rejected' }, { status: 'accepted' }] }, []],
  [{ suppressions: [{ kind: 'inSource' }] }, []],
])('the SARIF result %j gives %j', (result, levels) => {
  expect(read(sarif({ results: [result] }))).toMatchObject({ findings: levels.map((level) => ({ level })) });
});

test('SARIF runs add up, with their stored messages and files', () => {
  const run = {
    artifacts: [{ location: { uri: 'file:///my%20app/a%20b.c' } }],
    results: [
      {
        ruleIndex: 0,
        message: { id: 'm', arguments: ['x'] },
        locations: [{ physicalLocation: { artifactLocation: { index: 0 }, region: { startLine: 4 } } }],
      },
    ],
  };
  const finding = {
    id: 'a b.c > E > Drop x',
    rule: 'E',
    level: 'error',
    message: 'Drop x',
    file: 'a b.c',
    line: 4,
  };
  expect(read(sarif(run, run))).toEqual({
    format: 'sarif',
    summary: { errors: 2, warnings: 0, notes: 0 },
    findings: [finding, finding],
  });
});

test.each([
  [sarif({ results: [], invocations: [{ executionSuccessful: false }] }), 'Scan says that it failed.'],
  [sarif({ results: [] }, {}), 'Scan gave no list of results.'],
  [sarif(), 'The report holds no run of any tool.'],
  [
    sarif({ results: [{ ruleId: 'invalid-syntax', message: { text: 'EOF' } }] }),
    'A file could not be parsed: EOF',
  ],
  [eslint({ fatal: true, severity: 2, message: 'EOF' }), 'ESLint could not parse a.js: EOF'],
])('failed tool %# is a fault', (content, fault) => {
  expect(read(content).fault).toBe(fault);
});
