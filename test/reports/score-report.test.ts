import { expect, test } from 'vitest';
import { qgate } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';

const LINT = { use: 'lint' };
const atLeast = (field: string, minValue: number) => ({ use: 'threshold', field, minValue });
const TESTS =
  '<testsuite><testcase name="a"/><testcase name="b"><failure/></testcase><testcase name="c"><skipped/></testcase></testsuite>';

test.each([
  [TESTS, atLeast('passRate', 0.5), 0, 'passRate is 0.5;'],
  ['SF:a\r\nDA:1,1\r\nDA:2,0\r\nend_of_record', atLeast('coveragePercent', 80), 1, 'coveragePercent is 50;'],
  ['[{"filePath": "a", "messages": [{"severity": 2}, {"severity": 1}]}]', LINT, 1, 'errorCount is 1 of 2;'],
  ['<testsuites/>', LINT, 1, 'the report holds no test that ran'],
  ['{"version": "2.1.0", "runs": [{}]}', LINT, 1, 'did not run properly'],
  [TESTS.slice(0, -5), LINT, 2, 'it is truncated'],
])('qgate score judges report %#', async (input, checker, exit, said) => {
  const cwd = temporaryFolder({ 'qgate.yaml': JSON.stringify({ score: { checkers: [checker] } }) });
  const { status, stdout, stderr } = await qgate(['score', '-', '--json'], { cwd, input });
  expect([status, stdout + stderr]).toEqual([exit, expect.stringContaining(said)]);
});
