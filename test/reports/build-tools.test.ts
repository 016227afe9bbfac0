// Scripts that print and write what Maven, Gradle and cargo do. test/suites/runners has real runs.
import { expect, test } from 'vitest';
import type { Files } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { createProject } from '../support/project.ts';
import { printed } from './read.ts';

const suite = (body = '') => `<testsuite name="A"><testcase name="a">${body}</testcase></testsuite>`;
const FAILING = suite('<failure message="no"/>');
const WRITE = `mkdir -p target && echo '${suite()}' > target/TEST-New.xml`;

async function judge(cmd: string, files: Files = {}) {
  const gates = { test: { cmd, report: '**/TEST-*.xml' } };
  const project = createProject({ gates }, { '.gitignore': 'target\nbuild\n', ...files });
  return (await project.decide(['check'])).checks[0];
}

test('the report of a class that is gone is left out', async () => {
  expect(await judge(WRITE, { 'target/TEST-Old.xml': FAILING })).toMatchObject({ status: 'pass' });
  expect((await judge('true', { 'target/TEST-Old.xml': suite() })).reason).toContain('stale report');
});

test.each([
  [':test', 'build', 'pass'],
  [':libs:core:test', 'libs/core/build', 'pass'],
  [':app:test', 'core/build', 'fail'],
  [':compileTestJava', 'build', 'fail'],
])('with %s up to date, the old report in %s gives a %s', async (task, folder, status) => {
  const files = { [`${folder}/test-results/test/TEST-A.xml`]: suite() };
  expect(await judge(`echo '> Task ${task} UP-TO-DATE'; seq 100000`, files)).toMatchObject({ status });
});

test.each(['maven-unbuilt.txt', 'gradle-unbuilt.txt'])('names the compile error in %s once', async (name) => {
  const log = printed(name).replaceAll('/my app/', '');
  expect(await judge('cat log; exit 1', { log, 'target/TEST-Old.xml': FAILING })).toMatchObject({
    reason: 'did not run properly: the build failed outside its tests',
    failures: [
      { file: 'app/src/main/java/shop/App.java', line: 1, message: expect.stringContaining('variable nope') },
    ],
  });
});

test.each([
  ['The forked VM terminated without properly saying goodbye.', 'the build failed outside its tests'],
  ['Please refer to other for the individual test results.', 'Maven names failures in other'],
])('exit code 0 and a green report do not hide "%s"', async (line, reason) => {
  expect((await judge(`echo '[ERROR] ${line}'; seq 100000; ${WRITE}`)).reason).toContain(reason);
});

test('shows what a command printed into a report that cannot be read', async () => {
  expect((await judge('no-such-tool > "$QGATE_REPORT" 2>&1')).output).toMatch(/no-such-tool.*not found/);
});

test('a hook excuses, turn after turn, the old findings of a tool that exits 0', async () => {
  const gates = { lint: 'cp findings "$QGATE_REPORT"' };
  const project = await createHookedProject({ gates }, { findings: printed('clippy.txt') });
  for (const file of ['a', 'b']) {
    await project.prompt();
    project.sh(`echo text > ${file}`);
    await project.stop();
  }
  await project.qgate(['check']);
  await project.prompt();
  project.sh('echo text > c');
  await project.stop();
  const turns = (await project.decisions()).filter(({ kind }) => kind !== 'check');
  expect(turns.map(({ checks }) => checks[0].excused)).toEqual([1, 1, 1]);
});

test("mending PHPUnit's one error changes its exit code, and its old failures stay excused", async () => {
  const testCase = (name: string, body: string) => `<testcase name="${name}" file="a.php">${body}</testcase>`;
  const report = (last: string) =>
    `<testsuite>${testCase('a', '<failure/>')}${testCase('b', '<failure/>')}${testCase('c', last)}</testsuite>`;
  const runner = 'cp now "$1"; grep -q "<error" now && exit 2; exit 1';
  const gates = { test: 'sh runner "$QGATE_REPORT"' };
  const project = createProject({ gates }, { runner, now: report('<error/>'), later: report('') });
  expect(await project.decide(['run', '--', 'cp', 'later', 'now'])).toMatchObject({
    checks: [{ status: 'pass', excused: 2 }],
  });
});

const OLD_FAILURE = '<testsuite><testcase name="a"><failure/></testcase><testcase name="b"/></testsuite>';
/** A runner with one old failure, which prints `said` long before its end. */
async function withOldFailure(said: string, files: Files = {}) {
  const gates = { test: 'sh runner "$QGATE_REPORT"' };
  const runner = 'cat said; seq 100000; cp old.xml "$1"; exit 1';
  const project = createProject({ gates }, { runner, 'old.xml': OLD_FAILURE, said, ...files });
  await project.qgate(['baseline']);
  return async (now = said) => {
    project.write({ said: `${now}\n` });
    return (await project.decide(['check'])).checks[0];
  };
}

test("an old failure hides no runner's missed coverage threshold", async () => {
  const check = await withOldFailure('');
  const lines = [
    'ERROR: Coverage for lines (90.1%) does not meet global threshold (95%)',
    'ERROR: Uncovered statements (33) exceed global threshold (30)',
    'Jest: Coverage for lines (50%) does not meet "global" threshold (80%)',
    'Jest: "global" coverage threshold for lines (80%) not met: 50%',
    'Error: 50.00% line coverage does not meet threshold of 90%.',
    'Required test coverage of 90% not reached. Total coverage: 75.00%',
  ];
  expect(await check(lines.join('\n'))).toMatchObject({
    reason: 'misses 6 coverage thresholds, with 1 known failure excused',
    output: lines.map((line) => `coverage-threshold: ${line}`).join('\n'),
  });
});

const miss = (percent: number) =>
  `ERROR: Coverage for lines (${percent}%) does not meet global threshold (95%)\n`;

test('an old miss of a coverage threshold is excused only while it is no worse than at its best', async () => {
  const check = await withOldFailure(miss(90));
  expect(await check(miss(89.9))).toMatchObject({ status: 'fail', excused: 1 });
  expect(await check(miss(91))).toMatchObject({ status: 'pass', excused: 2 });
  expect(await check(miss(90))).toMatchObject({ status: 'fail', excused: 1 });
});

test('a coverage threshold that has been met is no longer excused', async () => {
  const check = await withOldFailure(miss(90));
  expect(await check('')).toMatchObject({ status: 'pass', excused: 1 });
  expect(await check(miss(90))).toMatchObject({ status: 'fail', excused: 1 });
});

test("one package's old miss does not excuse another's of the same threshold", async () => {
  const check = await withOldFailure(miss(80));
  expect(await check(miss(80) + miss(90))).toMatchObject({
    status: 'fail',
    output: `coverage-threshold: ${miss(90).trim()}`,
  });
});

const VITEST_COVERS = 'Coverage enabled with v8\n';

test.each<[string, Files, string]>([
  [VITEST_COVERS, { 'vitest.config.js': 'thresholds: {}' }, 'give it --coverage.reportOnFailure'],
  [VITEST_COVERS, { 'vitest.config.js': 'thresholds: {}, reportOnFailure: false' }, 'Vitest checks no'],
  [VITEST_COVERS, { 'vitest.config.js': "export { default } from '../shared.js'" }, 'Vitest checks no'],
  [
    'Stopped processing SimpleCov as a previous error\n',
    { '.simplecov': 'minimum_coverage 90' },
    'SimpleCov',
  ],
])(
  'nothing is excused where a failure keeps a threshold from being checked: %j, %j',
  async (said, files, reason) => {
    const check = await withOldFailure(said, files);
    expect(await check()).toMatchObject({ status: 'fail', reason: expect.stringContaining(reason) });
  },
);
