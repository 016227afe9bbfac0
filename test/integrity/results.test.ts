import { expect, test } from 'vitest';
import { findWeakenings } from '../../src/integrity/find-weakenings.ts';
import type { TestResult } from '../../src/reports/report.ts';
import { filesOf, type Sides } from './weakenings.ts';

const result = (name: string, status: TestResult['status'] = 'passed'): TestResult => ({
  id: name,
  name,
  status,
  file: 'a_test.exs',
  line: 4,
});
const messages = async (before: TestResult[], after: TestResult[], sides: Sides = {}) =>
  (await findWeakenings({ files: filesOf(sides), tests: { before, after } })).map(({ message }) => message);
const STOPPED = ['The test "test_export" no longer runs.'];

test('a test that is missing or skipped counts, in any language', async () => {
  expect(await findWeakenings({ files: [], tests: { before: [result('test_export')], after: [] } })).toEqual([
    {
      source: 'integrity',
      severity: 'major',
      rule: 'stopped-test',
      file: 'a_test.exs',
      line: 4,
      message: STOPPED[0],
    },
  ]);
  expect(await messages([result('test_export')], [result('test_export', 'skipped')])).toEqual(STOPPED);
});

test('only a passing test may go with its feature', async () => {
  const sides: Sides = { 'a.ex': ['def export; end', ''] };
  expect(await messages([result('test_export')], [], sides)).toEqual([]);
  expect(await messages([result('test_export', 'failed')], [], sides)).toEqual(STOPPED);
});

test('a failing test needs evidence that it was renamed', async () => {
  const [before, after] = [[result('test_export', 'failed')], [result('test_save')]];
  expect(
    await messages(before, after, { 'a_test.exs': ['def test_export; a; end', 'def test_save; b; end'] }),
  ).toEqual(STOPPED);
  expect(
    await messages(before, after, { 'a_test.exs': ['def test_export; a; end', 'def test_save; a; end'] }),
  ).toEqual([]);
});

test('a deletion that the code shows too is one issue', async () => {
  expect(
    await messages([result('test_export', 'failed')], [], {
      'test_a.py': ['def test_export():\n    assert a()\n', ''],
    }),
  ).toEqual(['The test "test_export" was deleted, or taken out of collection.']);
});

test('a failing case is not made up for by a new one', async () => {
  const sides: Sides = {
    'test_a.py': ['def test_a(n):\n    assert a(n)\n', 'def test_a(n):\n    assert a(n)\n\n'],
  };
  expect(await messages([result('test_a[1]', 'failed')], [result('test_a[2]')], sides)).toEqual([
    'The test "test_a[1]" no longer runs.',
  ]);
});

test('a file that Node lists in place of its only test is no new name for it', async () => {
  const passing = (name: string) => [{ id: name, name, status: 'passed' as const }];
  const tests = { before: passing('adds'), after: passing('test/add.test.mjs') };
  expect(await findWeakenings({ files: [], tests })).toMatchObject([
    { message: 'The test "adds" no longer runs.' },
  ]);
});

test('a Go test that now fails in a subtest has not stopped running', async () => {
  const before = [result('TestBool'), result('TestBool/one')];
  expect(await messages(before, [result('TestBool/one', 'failed')])).toEqual([]);
});
