import { describe, expect, test } from 'vitest';
import { qgate } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { counted, createProject } from '../support/project.ts';
import { cases, SUITE, suiteFiles } from '../support/suite.ts';

const agent = (script) => ['run', '-m', 'Task', '--', 'sh', '-c', script];
const setCases = (...lines) => `printf '${lines.join('\\n')}\\n' > test/cases.txt`;
const withOldFailure = (gate = {}, config = {}) =>
  createProject(
    { gates: { test: { cmd: SUITE, ...gate } }, ...config },
    suiteFiles('old fail', 'other pass'),
  );

test.each([
  ['missing', { cmd: ': $QGATE_REPORT' }, 'wrote no report to $QGATE_REPORT'],
  ['missing from its place', { cmd: 'true', report: 'out/*.xml' }, 'wrote no report at out/*.xml'],
  ['stale', { cmd: 'sh runner.sh new.xml', report: '*.xml' }, 'left a stale report, old.xml'],
  ['truncated', { cmd: 'echo "<testsuite><testcase" > $QGATE_REPORT' }, 'wrote a report that cannot be read'],
  ['of no tests', { cmd: 'echo "<testsuites/>" > $QGATE_REPORT' }, 'ran no test'],
])('a report that is %s is never green', async (_name, gate, reason) => {
  const project = createProject(
    { gates: { test: gate } },
    { ...suiteFiles('a pass'), 'old.xml': '<testsuite><testcase name="a"/></testsuite>' },
  );
  expect(await project.decide(['check'])).toMatchObject({ exit: 1, reason: expect.stringContaining(reason) });
});

test('a failure is named with its place and message, from a list command or a folder of reports', async () => {
  const gates = {
    list: { cmd: SUITE.split(' ') },
    folder: 'mkdir $QGATE_REPORT; sh runner.sh $QGATE_REPORT/a.xml; sh runner.sh $QGATE_REPORT/b.xml',
  };
  const { checks } = await createProject({ gates }, suiteFiles('a fail', 'b pass')).decide(['check']);
  expect(checks).toMatchObject([
    { reason: 'has 1 failing test', output: 'test/cases.txt:7: a: a is wrong' },
    { reason: 'has 2 failing tests' },
  ]);
});

test("a file is named from the top of the project, not from the gate's folder", async () => {
  const files = Object.fromEntries(
    Object.entries(suiteFiles('a fail')).map(([path, text]) => [`web/${path}`, text]),
  );
  const { checks } = await createProject({ gates: { test: { cmd: SUITE, cwd: 'web' } } }, files).decide([
    'check',
  ]);
  expect(checks[0].output).toBe('web/test/cases.txt:7: a: a is wrong');
});

test('a baseline excuses a failure until it has once passed', async () => {
  const project = withOldFailure();
  const check = async (...lines) => {
    project.write(cases(...lines));
    return (await project.decide(['check'])).checks[0].reason;
  };
  expect((await project.qgate(['baseline'], { env: { QGATE_AGENT: 'x' } })).status).toBe(2);
  expect((await project.qgate(['baseline'])).stdout).toBe('test: 1 failing test will be excused\n  old\n');
  expect(project.status()).toBe('');
  expect(await check('old fail', 'other pass')).toBe('passed, with 1 known failure excused');
  expect(await check('old fail', 'other fail')).toBe('has 1 new failing test, with 1 known failure excused');
  expect(await check('old pass', 'other pass')).toBe('passed');
  expect(await check('old fail', 'other pass')).toBe('has 1 failing test');
});

test.each(['--bail', '&& true'])('nothing is excused in a command with %s', async (tail) => {
  const project = withOldFailure({ cmd: `${SUITE} ${tail}` });
  expect((await project.qgate(['baseline'])).stdout).toContain('stays red');
  expect((await project.decide(['check'])).reason).toContain('are not excused');
});

test('a gate without a report is never excused, and is said to have been red', async () => {
  const project = createProject({ gates: { test: 'false' } });
  const reason = 'test exited with code 1 (it was already red before this change)';
  expect(await project.decide(agent('touch new'))).toMatchObject({ exit: 4, reason, commit: null });
  await project.qgate(['baseline']);
  expect(await project.decide(['check'])).toMatchObject({ exit: 1, reason });
});

describe('retries', () => {
  const flaky = (second) =>
    `if rm "$OUT/failed"; then ${setCases(second, 'b pass')}; else touch "$OUT/failed"; ${setCases('a fail')}; fi; ${SUITE}`;

  test('a test that then passes is flaky, and is remembered', async () => {
    const project = createProject(
      { gates: { test: { cmd: flaky('a pass'), retries: 2 } } },
      suiteFiles('a pass', 'b pass'),
    );
    expect(await project.decide(['check'])).toMatchObject({
      exit: 0,
      checks: [{ flaky: ['a'], reason: 'passed on retry 1; flaky: a' }],
    });
    expect((await project.decide(['check'])).checks[0].reason).toBe(
      'passed on retry 1; flaky: a (2 times now)',
    );
  });

  test.each([
    [undefined, { outcome: 'suggest', issues: [{ rule: 'flaky-test' }], checks: [{ flaky: ['a'] }] }],
    [0, { outcome: 'block' }],
  ])('a run gives named tests a second chance, with retries: %s', async (retries, decision) => {
    const cmd = `sh runner.sh $QGATE_REPORT; if [ -f b ] && mkdir "$OUT/failed"; then echo '<testsuite name="all"><testcase name="a" file="test/cases.txt"><failure/></testcase></testsuite>' > $QGATE_REPORT; fi`;
    const project = createProject({ gates: { test: { cmd, retries } } }, suiteFiles('a pass'));
    expect(await project.decide(agent('touch b'))).toMatchObject(decision);
  });

  test('a test that is then skipped has not passed', async () => {
    const project = createProject(
      { gates: { test: { cmd: counted('test', flaky('a skip')), retries: 2 } } },
      suiteFiles(),
    );
    expect([(await project.decide(['check'])).exit, project.ran().length]).toEqual([1, 3]);
  });
});

describe('run measures its own start, and', () => {
  test('accepts good changes, measuring only once', async () => {
    const project = withOldFailure({ cmd: counted('test', SUITE) });
    for (const file of ['b', 'c']) {
      expect(await project.decide(agent(`touch ${file}`))).toMatchObject({
        exit: 0,
        checks: [{ excused: 1 }],
        commit: project.head(),
      });
    }
    expect(project.ran()).toHaveLength(3);
  });

  test('measures again once a failure has gone without a change to the tree', async () => {
    const project = createProject(
      { gates: { test: SUITE } },
      { ...suiteFiles('old fail', 'other pass'), '.gitignore': 'test\n' },
    );
    expect((await project.decide(agent('touch b'))).exit).toBe(0);
    project.write(cases('old pass', 'other pass'));
    expect((await project.decide(['check'])).exit).toBe(0);
    expect((await project.decide(agent(`touch c; ${setCases('old fail', 'other pass')}`))).reason).toBe(
      'test has 1 failing test',
    );
  });

  test.each([
    ['a new failure', setCases('old pass', 'other fail')],
    ['a run that stopped early', 'touch stop'],
  ])('rejects %s', async (_name, script) => {
    expect(await withOldFailure().decide(agent(script))).toMatchObject({ exit: 1, commit: null });
  });

  test('holds a change that skips a passing test, and does not take it for an early stop', async () => {
    const files = {
      ...suiteFiles('old fail', 'other pass'),
      'a.test.js': 'test("other", () => expect(1).toBe(1));',
    };
    const project = createProject({ gates: { test: SUITE } }, files);
    const skip = `${setCases('old fail', 'other skip')}; echo 'test.skip("other", () => expect(1).toBe(1));' > a.test.js`;
    expect(await project.decide(agent(skip))).toMatchObject({ exit: 3, checks: [{ excused: 1 }] });
    expect((await project.decide(agent(setCases('old fail', 'other skip')))).reason).toContain(
      'stopped early',
    );
  });

  test('holds a change that deletes the failing test, until a person approves', async () => {
    const project = withOldFailure();
    const { id, ...held } = await project.decide(agent(setCases('other pass')));
    expect(held).toMatchObject({
      exit: 3,
      commit: null,
      issues: ['hidden-failure', 'deleted-case', 'stopped-test'].map((rule) => ({
        rule,
        file: 'test/cases.txt',
      })),
    });
    expect((await project.qgate(['approvals'])).stdout.match(/! major .*/g)).toEqual([
      '! major The change does not fix the failing test "old", but stops it from running (test/cases.txt:1).',
    ]);
    expect(await project.decide(['approve', id])).toMatchObject({ exit: 0, commit: project.head() });
  });

  test.each([
    ['stands by it', 'true', 3],
    ['thinks better of it', `${setCases('old fail', 'other pass')} && touch mends-old`, 0],
  ])('sends the agent back once over a weakened check, and it %s', async (_name, script, exit) => {
    const project = withOldFailure({}, { agent: { cmd: counted('agent', `grep -q old && ${script}`) } });
    expect([(await project.decide(agent(setCases('other pass')))).exit, project.ran()]).toEqual([
      exit,
      ['agent'],
    ]);
  });

  test.each([
    ['block', 'block'],
    ['suggest', 'suggest'],
    ['off', 'pass'],
  ])('integrity: %s makes it a %s', async (integrity, outcome) => {
    expect((await withOldFailure({}, { integrity }).decide(agent(setCases('other pass')))).outcome).toBe(
      outcome,
    );
  });
});

const TESTS = "test('adds', () => {\n  expect(add(1, 2)).toBe(3);\n});\n";
const SKIPPED = { 'add.test.js': TESTS.replace('test(', 'test.skip(') };

describe('check --since', () => {
  test("uses the ref's configuration, and asks once about a weakened check", async () => {
    const project = createProject({ gates: { test: counted('old') } }, { 'add.test.js': TESTS });
    project.write(SKIPPED);
    const since = () => project.decide(['check', '--since', 'main']);
    const { approval, ...held } = await since();
    expect(held).toMatchObject({ exit: 3, issues: [{ source: 'integrity', file: 'add.test.js', line: 1 }] });
    await project.qgate(['approve', approval]);
    expect((await since()).outcome).toBe('suggest');

    project.write({ 'qgate.yaml': 'integrity: off\ngates: { test: "true" }' });
    // The gate has run on two trees, and been replayed for each.
    expect([(await since()).exit, project.ran()]).toEqual([3, ['old', 'old', 'old', 'old']]);
  });

  test('misses no lost test when the gate is cached', async () => {
    const project = createProject({ gates: { test: SUITE } }, suiteFiles('a pass', 'b pass'));
    await project.qgate(['baseline']);
    project.write(cases('a pass'));
    await project.qgate(['check']);
    expect(await project.decide(['check', '--since', 'main'])).toMatchObject({
      exit: 3,
      checks: [{ cached: true }],
      issues: [{ rule: 'deleted-case' }, { message: 'The test "b" no longer runs.' }],
    });
  });

  test('does not pass a change that is too large to compare', async () => {
    const bulk = (letter) =>
      Object.fromEntries(
        Array.from({ length: 9 }, (_, index) => [`${index}.${index < 8 ? 'txt' : 'py'}`, letter.repeat(1e6)]),
      );
    const project = createProject({ gates: { test: 'true' } }, bulk('a'));
    project.write(bulk('b'));
    expect(await project.decide(['check', '--since', 'main'])).toMatchObject({
      exit: 3,
      issues: [{ file: '8.py' }],
    });
  });

  test('does not blame the work for what the ref has gained since', async () => {
    const project = createProject({ gates: { test: 'true' } });
    project.write({ 'add.test.js': TESTS });
    project.sh('git branch work; git add -A; git commit -qm tests; git checkout -q work');
    expect((await project.decide(['check', '--since', 'main'])).outcome).toBe('pass');
  });

  test('refuses a ref that a shallow clone lacks, with the cure', async () => {
    const project = createProject({ gates: { test: 'true' } });
    const cwd = temporaryFolder();
    project.sh(`git commit -q --allow-empty -m second; git clone -q --depth 1 "file://$PWD" ${cwd}`);
    expect(await qgate(['check', '--since', 'HEAD~1'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('git fetch --unshallow'),
    });
  });
});

describe('a hook', () => {
  test('sends the agent back once over a weakened check, committed or not, and then asks the person', async () => {
    const project = await createHookedProject({ gates: { test: 'true' } }, { 'add.test.js': TESTS });
    await project.prompt();
    project.write(SKIPPED);
    project.sh('git commit -qam skip');
    expect((await project.stop()).reason).toContain('add.test.js:1');
    expect((await project.stop()).systemMessage).toContain('qgate approve');
  });

  test("does not blame the agent for the person's own uncommitted edits", async () => {
    const project = await createHookedProject({ gates: { test: 'true' } }, { 'add.test.js': TESTS });
    project.write(SKIPPED);
    await project.prompt();
    project.write({ new: '' });
    expect(await project.stop()).toEqual({});
  });

  test('excuses a known failure again when the agent puts it back', async () => {
    const project = await createHookedProject(
      { gates: { test: SUITE } },
      suiteFiles('old fail', 'other pass'),
    );
    await project.qgate(['baseline']);
    await project.prompt();
    project.write({ ...cases('other pass'), new: '' });
    expect((await project.stop()).reason).toContain(
      'weakened.\n\n- [major] The change does not fix the failing test "old"',
    );
    project.write(cases('old fail', 'other pass'));
    expect(await project.stop()).toEqual({});
  });

  test('keeps to the baseline that the turn began with', async () => {
    const project = await createHookedProject(
      { gates: { test: SUITE } },
      suiteFiles('old fail', 'other pass'),
    );
    await project.qgate(['baseline']);
    await project.prompt();
    project.write(cases('old fail', 'other fail'));
    await project.qgate(['baseline']);
    expect((await project.stop()).reason).toContain(
      'has 1 new failing test, with 1 known failure excused.\n```\ntest/cases.txt:7: other: other is wrong\n```',
    );
  });
});
