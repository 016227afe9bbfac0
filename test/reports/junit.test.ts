import { expect, test } from 'vitest';
import { read } from './read.ts';

const suite = (cases: string, name = 's') => `<testsuite name="${name}">${cases}</testsuite>`;
const failed = (attributes: string, message = '', body = '') =>
  `<testcase ${attributes}><failure message="${message}"><![CDATA[${body}]]></failure></testcase>`;
const vitest = (cases: string) => `<testsuites name="vitest tests">${suite(cases, 'a.test.ts')}</testsuites>`;
const node = (failures: number, cases: string) =>
  `<testsuites>${cases}<!-- fail ${failures} --></testsuites>`;

test('each case counts once, by its worst element', () => {
  const report = read(
    `<testsuites tests="99"><testcase name="top" classname="test"/>${suite(
      `${suite('<testcase name="deep" classname="Deep" file="/my app/a.php"/>', 'inner')}
    <testcase name="both" classname="s"><failure/><error/></testcase>
    <testcase name="twice"><skipped/><failure/><failure/><rerunError/></testcase>
    <testcase name="flaky"><flakyFailure/><flakyError/></testcase>
    <testcase name="todo"><skipped type="todo"/><failure/></testcase>
    <testcase name="off" status="disabled"/>`,
    )}</testsuites>`,
  );
  expect(report).toMatchObject({
    format: 'junit',
    summary: { tests: 7, passed: 3, failed: 1, errored: 1, skipped: 2 },
    tests: [
      { id: 'top', status: 'passed' },
      { id: 'a.php > s > inner > Deep > deep', name: 'deep', status: 'passed', file: 'a.php' },
      { id: 's > both', status: 'errored' },
      { id: 's > twice', status: 'failed' },
      { id: 's > flaky', status: 'passed' },
      { id: 's > todo', status: 'skipped' },
      { id: 's > off', status: 'skipped' },
    ],
  });
});

test.each([
  ['src/a b.ts', 'Error\n ❯ run node_modules/x/i.js:1:1\n ❯ src/a b.ts:7:3'],
  ['src/a.ts', 'Error\n ❯ Module.add src/a.ts:7:3'],
  [
    'app/(shop)/a.js',
    'Error\n    at f (node:fs:1:1)\n    at Object.<anonymous> (/my app/app/(shop)/a.js:7:3)',
  ],
  ['é.mjs', 'Error\n    at async file:///my%20app/%C3%A9.mjs:7:3'],
  [
    'tests/test_a.py',
    'E   assert 0\n\n.venv/lib/site-packages/x.py:1: in f\ntests/test_a.py:7: AssertionError',
  ],
  ['a.py', 'Traceback:\n  File "/my app/a.py", line 7, in test'],
  ['a_test.go', '=== RUN   TestA\n    a_test.go:7: got 1'],
  ['src/lib.rs', "thread 'a' panicked at src/lib.rs:7:5:\nboom"],
  ['ATest.java', 'Error\n\tat org.junit.Assert.fail(Assert.java:89)\n\tat my.ATest.adds(ATest.java:7)'],
])('a failure is placed in %s by its trace', (file, trace) => {
  expect(read(suite(failed('name="a"', 'why', trace)))).toMatchObject({
    tests: [{ message: 'why', file, line: 7 }],
  });
});

test('attributes place a failure that has no trace, and the body explains one that has no message', () => {
  expect(
    read(
      suite(
        failed(
          'name="a" file="a.rb" line="3"',
          'Failed',
          '=== RUN   a\ngot 1\n--- FAIL: a (0s)\n  at <anonymous>',
        ),
      ),
    ),
  ).toMatchObject({
    tests: [{ message: 'got 1', file: 'a.rb', line: 3 }],
  });
});

test.each([
  ['pytest cannot collect', suite(failed('name="test_a"', 'collection failure'))],
  ['pytest is interrupted', suite('<testcase time="0.000"/>')],
  ['jest cannot load a file', suite(failed('name="a.js" classname="Test suite failed to run"'))],
  ['vitest cannot load a file', vitest(failed('name="a.test.ts"'))],
  ['vitest has unhandled errors', suite(failed('name="Unhandled Rejection"'), 'vitest unhandled errors')],
  ['vitest bails', vitest(`${failed('name="a" time="0.0012345"')}<testcase name="b" time="0"/>`)],
  ['vitest bails between files', vitest(`${failed('name="a"')}</testsuite><testsuite time="0">`)],
  ['node cannot load a file', node(1, failed('name="/my app/a.js" classname="test"', 'test failed'))],
  ['node omits the failure of a parent', node(2, failed('name="a"') + suite('<testcase name="b"/>'))],
  ["mocha's hook fails", suite(failed(`name='"before all" hook for "a"'`))],
  ['Go cannot build', suite(failed('name="[build failed]"'))],
  ['Go panics', suite(failed('name="TestA"', 'Failed', 'panic: boom\n\ngoroutine 7 [running]:'))],
  [
    'Go panics in the output of a suite',
    '<testsuite failures="1"><testcase name="a"/><system-out>panic: x\ngoroutine 7 </system-out></testsuite>',
  ],
  ['a Go test exits', suite(failed('name="TestA"', 'Failed', '=== RUN   TestA'))],
  ['a suite has an error', suite('<error/><testcase name="a"/>')],
  ['only a header has an error', '<testsuite errors="1"/>'],
])('there is a fault when %s', (_, content) => {
  expect(read(content).fault).toMatch(/\w/);
});

test.each([
  ['a fixture fails', suite('<testcase name="a"><error message="failed on setup"/></testcase>')],
  ['a test is named as a file', node(1, failed('name="index.js" classname="test"', '1 == 2'))],
  ['a parent fails with its subtest', node(2, suite(failed('name="a"')))],
  [
    'vitest counts whole milliseconds',
    vitest(`${failed('name="a" time="0.002"')}<testcase name="b" time="0"/>`),
  ],
  ['a Go test speaks of a panic', suite(failed('name="TestA"', 'Failed', 'a_test.go:7: want panic: x'))],
])('there is no fault when %s', (_, content) => {
  expect(read(content)).not.toHaveProperty('fault');
});

test('an error that Node caught after its test had ended is a fault', () => {
  const comment =
    '<!-- Error: Test "a" at a.js:2:1 generated asynchronous activity after the test ended. -->';
  expect(read(node(0, `<testcase name="a"/>${comment}`)).fault).toBe(
    'An error was thrown after its test had ended.',
  );
});
