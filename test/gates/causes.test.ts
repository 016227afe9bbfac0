import { expect, test } from 'vitest';
import { createProject } from '../support/project.ts';

const NODE =
  'node --test --test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=$QGATE_REPORT';

async function outputOf(gate, files) {
  return (await createProject({ gates: { test: gate } }, files).decide(['check'])).checks[0].output;
}

const reportOf = (failure) => ({
  'report.xml': `<testsuite><testcase name="a">${failure}</testcase></testsuite>`,
});
const COPY = 'cp report.xml $QGATE_REPORT; false';

test("Node's syntax error is shown, though its report only says that the file failed", async () => {
  const output = await outputOf(NODE, {
    'a.test.js': "require('./cart');",
    'cart.js': 'module.exports = {{;',
  });
  expect(output).toMatch(/cart\.js:1\n.*SyntaxError: Unexpected token/s);
});

test("an assertion's diff keeps its lines", async () => {
  const source = "require('node:test')('a', () => require('assert').deepStrictEqual([1, 2], [1, 3]));";
  expect(await outputOf(NODE, { 'a.test.js': source })).toMatch(/\n {4}\+ +2\n {4}- +3\n/);
});

test('a diff that only the body of a failure has is shown, without the stack', async () => {
  const failure =
    '<failure message="not equal">AssertionError: not equal\n\n- 3\n+ 2\n at f (lib.js:1:1)</failure>';
  expect(await outputOf(COPY, reportOf(failure))).toBe('lib.js:1: a: not equal\n    - 3\n    + 2');
});

test('a long traceback keeps its last line', async () => {
  const frames = 'cart.py:2: in module\n    import more\n'.repeat(200);
  const failure = `<error message="collection failure">ImportError\n${frames}E   No module named 'gone'</error>`;
  expect(await outputOf(COPY, reportOf(failure))).toMatch(/ImportError\n.*No module named 'gone'$/s);
});

test('a failure is shown though many passing lines follow it', async () => {
  const gate = `echo 'ok 1 handles Error: 404'; echo 'FAIL total'; echo '  wanted 3'; seq -f 'ok %g' 150; false`;
  expect(await outputOf(gate)).toMatch(/^FAIL total\n {2}wanted 3\n…\nok 143\n.*ok 150$/s);
});
