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

test("Mocha's message is shown once, though its stack repeats it", async () => {
  const failure = '<failure>not equal\nAssertionError: not equal\n    at f (lib.js:1:1)</failure>';
  expect(await outputOf(COPY, reportOf(failure))).toBe('lib.js:1: a: not equal');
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

test("a failure under Gradle is placed in the project's own code", async () => {
  const frames = [
    'app//org.junit.jupiter.api.AssertEquals.fail(AssertEquals.java:1)',
    'app//shop.CartTest.sums(CartTest.java:9)',
  ];
  const failure = `<failure message="wrong">wrong${frames.map((frame) => `\n\tat ${frame}`).join('')}</failure>`;
  expect(await outputOf(COPY, reportOf(failure))).toBe('CartTest.java:9: a: wrong');
});

test('a Java failure names its class, and its file from the top', async () => {
  const trace =
    'wrong\n\tat org.hamcrest.Assert.that(Assert.java:1)\n\tat org.hamcrest.IsTest.sums(IsTest.java:9)';
  const files = {
    'report.xml': `<testsuite><testcase classname="org.hamcrest.IsTest" name="sums()"><failure>${trace}</failure></testcase></testsuite>`,
    'src/org/hamcrest/IsTest.java': '',
    'src/org/other/IsTest.java': '',
  };
  expect(await outputOf(COPY, files)).toBe('src/org/hamcrest/IsTest.java:9: IsTest.sums(): wrong');
});

test('a test that fails in several classes names each class', async () => {
  const failing = (owner, name) =>
    `<testcase classname="tests.test_cache.${owner}" name="${name}"><failure message="wrong"/></testcase>`;
  const cases = [
    failing('LruTest', 'test_get'),
    failing('TtlTest', 'test_get'),
    failing('TtlTest', 'test_age'),
  ];
  expect(await outputOf(COPY, { 'report.xml': `<testsuite>${cases.join('')}</testsuite>` })).toBe(
    'LruTest.test_get: wrong\nTtlTest.test_get: wrong\ntest_age: wrong',
  );
});

test("Vitest's tests of types, which take no time, are no sign of a run that stopped early", async () => {
  const report = `<testsuites name="vitest tests"><testsuite name="all" time="1">
    <testcase classname="a.test.ts" name="a" time="0.0012345"><failure/></testcase>
    <testcase classname="a.test-d.ts" name="b" time="0"/></testsuite></testsuites>`;
  const project = createProject({ gates: { test: COPY } }, { 'report.xml': report });
  expect((await project.decide(['check'])).reason).toBe('test has 1 failing test');
});
