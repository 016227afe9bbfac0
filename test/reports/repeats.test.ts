// The reports in pytest/ are from pytest 9.2 with pytest-rerunfailures 16.7, on one file with two tests.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/store/sqlite/open-database.ts';
import { createProject } from '../support/project.ts';
import { read } from './read.ts';

const fixture = (name: string) => readFileSync(new URL(`pytest/${name}`, import.meta.url), 'utf8');

/** A project whose gate hands in the report that the file `state` names. */
function projectAt(state: string) {
  const reports = new URL('pytest', import.meta.url).pathname;
  const cmd = `cp "${reports}/$(cat state).xml" $QGATE_REPORT; exit $(grep -cm1 '<failure' $QGATE_REPORT)`;
  const project = createProject({ gates: { test: cmd } }, { state });
  return {
    ...project,
    async checkAt(next: string) {
      project.write({ state: next });
      return (await project.decide(['check', '--since', 'HEAD'])).outcome;
    },
    runTo: (next: string) => project.decide(['run', '--', 'sh', '-c', `echo ${next} > state`]),
    /** Records a baseline, and puts in it the tests that version 0.1.0 stored for the same report. */
    async baselineOfFirstRelease() {
      await project.qgate(['baseline']);
      const tests = JSON.stringify(JSON.parse(fixture('stored-by-0.1.0.json'))[state]);
      const database = openDatabase(process.env.QGATE_HOME as string);
      const { changes } = database
        .prepare(
          `update local_records set value = json_set(value, '$.past.tests', json(?)) where kind = 'baseline'`,
        )
        .run(tests);
      database.close();
      expect(changes).toBe(1);
    },
  };
}

test('a failing subtest excuses no other subtest', async () => {
  const project = projectAt('subtest-s');
  const second = await project.runTo('subtests-s-m');
  expect([second.outcome, second.checks[0].output]).toEqual([
    'block',
    expect.stringMatching(/^test_a.py:7: test_sizes: AssertionError: m is wrong/),
  ]);
  expect((await project.runTo('subtest-m')).outcome).toBe('block');
});

test.each(['this version', '0.1.0'])(
  'a baseline made by %s excuses each subtest until it has once passed',
  async (version) => {
    const project = projectAt('subtests-s-m');
    await (version === '0.1.0' ? project.baselineOfFirstRelease() : project.qgate(['baseline']));
    expect(await project.checkAt('subtests-s-m')).toBe('pass');
    expect(await project.checkAt('subtest-m')).toBe('pass');
    expect(await project.checkAt('subtests-s-m')).toBe('block');
  },
);

test('the fix of a test that was rerun is committed', async () => {
  expect(await projectAt('rerun').runTo('green')).toMatchObject({ outcome: 'pass', issues: [] });
});

test('a baseline in which 0.1.0 stored each rerun excuses the test, and accepts its fix', async () => {
  const project = projectAt('rerun');
  await project.baselineOfFirstRelease();
  expect(await project.checkAt('rerun\n')).toBe('pass');
  expect(await project.checkAt('green')).toBe('pass');
});

const record = (classname: string, name: string, inner = '') =>
  `<testcase classname="${classname}" name="${name}">${inner}</testcase>`;

test.each([
  ['a teardown that fails too', 'pytest', 'a', 'checks', ['<failure/>', '<error/>'], ['errored']],
  ['a pass on a rerun', 'renamed', 'tests.a.B', 'test_c[1 > 0]', ['', '', ''], ['passed']],
  ["gotestsum's reruns", 'a.io/b', 'a.io/b', 'TestC/d', ['<failure/>', '<failure/>'], ['failed']],
  ["Go's -count", 'a.io/b', 'a.io/b', 'TestC', ['<failure/>', ''], ['failed']],
  ["Surefire's reruns", 'A', 'A', 'b', ['<failure/><rerunFailure/><rerunFailure/>'], ['failed']],
  ['namesakes in JavaScript', 'a.test.js', 'a.test.js', 'works', ['<failure/>', ''], ['failed', 'passed']],
])('the records of %s are counted by test', (_, suite, classname, name, inners, statuses) => {
  const records = inners.map((inner) => record(classname, name, inner)).join('');
  expect(read(`<testsuite name="${suite}">${records}</testsuite>`)).toMatchObject({
    summary: { tests: statuses.length },
    tests: statuses.map((status) => ({ status })),
  });
});
