import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HANG, stoppedClock } from '../support/clock.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { counted, createProject } from '../support/project.ts';
import { cases, SUITE, suiteFiles } from '../support/suite.ts';

const OLD = suiteFiles('old fail', 'other pass', 'third pass');

/** A project whose agent makes one turn at a time, and stops until it is let go. */
async function withTurns(gate, files) {
  const project = await createHookedProject({ gates: { test: gate } }, files);
  const turn = async (script, session_id = 's', options = {}) => {
    await project.prompt(undefined, { session_id });
    project.sh(`${script}; echo more >> a.txt`);
    const first = await project.stop(undefined, { session_id }, options);
    if (first.decision === 'block') await project.stop(undefined, { session_id });
    return first;
  };
  return { ...project, turn };
}

const setCases = (...lines) => `printf '${lines.join('\\n')}\\n' > test/cases.txt`;

test('a hook excuses an old failure with no set-up, measuring once, and never the break of an earlier turn', async () => {
  const project = await withTurns(counted('test', SUITE), OLD);
  expect([await project.turn(':'), await project.turn(':'), project.ran().length]).toEqual([{}, {}, 3]);
  expect((await project.decisions())[0].checks).toMatchObject([{ excused: 1, excusedTests: ['old'] }]);

  const BLAMED = 'has 1 new failing test, with 1 known failure excused';
  expect((await project.turn(setCases('old fail', 'other fail', 'third pass'))).reason).toContain(BLAMED);
  project.sh('git commit -qam broken');
  const { systemMessage } = await project.turn(':', 'another');
  expect(systemMessage).toContain(`unverified.\n\n- test still has 1 failure from before this change`);
  expect(systemMessage).toContain('qgate baseline');
  project.sh('git commit -qam more');
  expect((await project.decide(['run', '--', 'touch', 'b'])).outcome).toBe('unverified');
  await project.qgate(['baseline']);
  expect(await project.turn(':', 'another')).toEqual({});
});

test('nor does a break become old because its gate did not finish', async () => {
  const project = await withTurns(`[ ! -f "$OUT/slow" ] || { ${HANG}; }; ${SUITE}`, OLD);
  project.sh(`touch ${project.out('slow')}`);
  const cut = await project.turn(setCases('old fail', 'other fail', 'third pass'), 's', {
    args: ['--deadline', '700ms'],
    env: stoppedClock(),
  });
  expect(cut.systemMessage).toContain('unverified');
  project.sh(`rm ${project.out('slow')}`);
  expect((await project.turn(':', 'another')).reason).toContain('has 1 new failing test');
});

test('nor because its session was closed before it could stop', async () => {
  const project = await withTurns(SUITE, OLD);
  await project.prompt(undefined, { session_id: 'closed' });
  project.sh('touch breaks-other');
  expect((await project.turn(':')).reason).toContain('has 1 new failing test, with 1 known failure excused');
  expect(await project.turn('rm breaks-other')).toEqual({});
  // The gate has passed since, so a failure that the person then brings in is old again.
  project.sh(setCases('old fail', 'other pass', 'third fail'));
  expect(await project.turn(':')).toEqual({});
});

/** The test "needs" fails unless a shell condition holds, and says so in the same words every time. */
const needing = (condition, message = 'wrong') => ({
  'a.txt': '',
  'lib/value': 'good',
  '.gitignore': 'node_modules/\n.env\ndata/\n',
  'runner.sh': `${condition} || failure='<failure message="${message}"/>'
    echo "<testsuite><testcase name='other'/><testcase name='needs'>$failure</testcase></testsuite>" > "$1"; [ -z "$failure" ]`,
});

test.each([
  [
    'an absolute link',
    'grep -q good node_modules/lib/value',
    'ln -s "$PWD/lib" node_modules/lib',
    'echo bad > lib/value',
  ],
  [
    'a dependency that the agent edits',
    'grep -q good node_modules/dep',
    'echo good > node_modules/dep',
    'echo bad > node_modules/dep',
  ],
  ['one that it removes', 'test -f node_modules/dep', 'touch node_modules/dep', 'rm node_modules/dep'],
  ['a .env that it removes', 'test -f .env', 'touch .env', 'rm .env'],
  [
    'an ignored file that the workspace lacks',
    'test -f data/a',
    'mkdir data; touch data/a',
    'rm data/a',
    'ENOENT: data/a',
  ],
  [
    'a module that it removes',
    'test -f data/a',
    'mkdir data; touch data/a',
    'rm -r data',
    'Cannot find module ./data/a',
  ],
  [
    'a test last seen passing on the base',
    'test -f data/up',
    'mkdir data; touch data/up; CHECK',
    'rm data/up',
  ],
])('%s does not make a new failure look old', async (_name, condition, before, edit, message) => {
  const project = await withTurns(SUITE, needing(condition, message));
  project.sh(`mkdir node_modules; ${before.replace('; CHECK', '')}`);
  if (before.endsWith('CHECK')) await project.qgate(['check']);
  expect((await project.turn(edit)).reason).toContain('has 1 failing test');
});

test('the person is told why a test that lacks a file on the base too is not excused', async () => {
  const project = await withTurns(SUITE, needing('false', 'FileNotFoundError: tool'));
  expect(await project.turn(':')).toMatchObject({
    decision: 'block',
    systemMessage: expect.stringMatching(
      /cannot find a file or a module\. It fails on the base too.*qgate baseline/,
    ),
  });
});

test('an editable install does not make a new failure look old, and the person is told of it once', async () => {
  const project = await withTurns(SUITE, needing('grep -q good "$(cat "$VIRTUAL_ENV"/lib/*/*/*.pth)/value"'));
  const python = temporaryFolder({
    'pyvenv.cfg': '',
    'bin/python3': '',
    'lib/python3.12/site-packages/app.pth': join(project.path, 'lib'),
  });
  const options = { env: { PATH: `${python}/bin:${process.env.PATH}`, VIRTUAL_ENV: python } };
  expect(await project.turn('echo bad > lib/value', 's', options)).toMatchObject({
    decision: 'block',
    systemMessage: expect.stringContaining('workspace.setup'),
  });
  expect((await project.turn(':', 's', options)).systemMessage).toMatch(
    /^(?!.*workspace\.setup).*unverified/s,
  );
});

test('a gate without a report that fails as it did on the base is unverified, and sends no one back', async () => {
  const project = await withTurns('cat errors; pwd; false', { errors: 'old\n', 'a.txt': '' });
  expect((await project.turn(':')).systemMessage).toMatch(/unverified.*\$QGATE_REPORT/s);
  expect((await project.turn(':')).systemMessage).not.toContain('$QGATE_REPORT');
  expect((await project.turn('echo new >> errors')).decision).toBe('block');
});

test('check --since knows a failure that has moved, and a green change makes no workspace', async () => {
  const project = createProject({ integrity: 'off', gates: { test: SUITE } }, OLD);
  project.write(cases('old pass', 'other pass', 'third pass'));
  expect((await project.decide(['check', '--since', 'HEAD'])).exit).toBe(0);
  expect(existsSync(join(process.env.QGATE_HOME, 'workspaces'))).toBe(false);
  project.write({
    ...cases('old fail', 'other pass', 'third pass'),
    'runner.sh': OLD['runner.sh'].replaceAll("file='test/", "classname='moved' file='moved/"),
  });
  expect(await project.decide(['check', '--since', 'HEAD'])).toMatchObject({
    exit: 0,
    checks: [{ excusedTests: ['old'] }],
  });
});

test('a folder below excuses its old failures, though no run measured it first', async () => {
  const files = Object.entries({ ...OLD, 'qgate.yaml': JSON.stringify({ gates: { test: SUITE } }) });
  const project = createProject(
    { gates: { test: 'true' } },
    Object.fromEntries(files.map(([path, text]) => [`api/${path}`, text])),
  );
  expect(await project.decide(['run', '--', 'touch', 'api/b'])).toMatchObject({
    exit: 0,
    checks: [{}, { name: 'api/test', excused: 1 }],
  });
});

test('a run measures its start after the gate that builds what the tests need', async () => {
  const project = createProject(
    { gates: { build: 'touch built', test: `test -f built && ${SUITE}` } },
    { ...OLD, '.gitignore': 'built\n' },
  );
  expect(await project.decide(['run', '--worktree', '--', 'touch', 'b'])).toMatchObject({
    outcome: 'pass',
    checks: expect.arrayContaining([expect.objectContaining({ excusedTests: ['old'] })]),
  });
});

test('an isolated run excuses no test for which the workspace lacks a file, unless a person has', async () => {
  const project = createProject({ gates: { test: SUITE } }, needing('test -f data/a', 'ENOENT: data/a'));
  project.sh('mkdir data; touch data/a');
  const run = () => project.decide(['run', '--worktree', '--', 'touch', 'b']);
  expect(await run()).toMatchObject({
    outcome: 'unverified',
    notes: expect.arrayContaining([expect.stringContaining('workspace.copy')]),
  });
  expect((await project.decide(['run', '--', 'sh', '-c', 'rm data/a; touch b'])).outcome).toBe('block');
  await project.qgate(['baseline']);
  expect((await run()).outcome).toBe('pass');
});

const LINT = `echo "[{\\"filePath\\":\\"a.txt\\",\\"messages\\":[$(cat findings)]}]" > $QGATE_REPORT; [ ! -s findings ]`;
const FINDING = '{"ruleId":"no-var","severity":2,"message":"No var."}';

test.each([
  ['a test', SUITE, 'touch breaks-other'],
  ['a finding', LINT, `echo '${FINDING}' > findings`],
  ['a gate without a report', { cmd: '! ls breaks-other', onFail: 'resume-fix' }, 'touch breaks-other'],
])(
  "a run neither excuses an earlier turn's break of %s, nor is blamed for it",
  async (_name, gate, script) => {
    const project = await createHookedProject(
      { agent: { cmd: 'true' }, gates: { test: gate } },
      { ...OLD, findings: '' },
    );
    // The session is closed before it can stop.
    await project.prompt();
    project.sh(`${script}; git add -A; git commit -qm broken`);
    for (const flags of [['--worktree'], []]) {
      expect(await project.decide(['run', ...flags, '--', 'touch', 'b'])).toMatchObject({
        outcome: 'unverified',
        checks: [{ cause: 'left-red' }],
        notes: expect.arrayContaining([expect.stringContaining('qgate baseline')]),
      });
    }
    expect((await project.decide(['run', '--', 'git', 'revert', '-n', 'HEAD'])).outcome).toBe('pass');
  },
);

test('setup runs again once a task has changed a file that it made', async () => {
  const project = createProject(
    { workspace: { setup: 'echo made > gen.txt' }, gates: { test: 'test -f gen.txt' } },
    { '.gitignore': 'gen.txt' },
  );
  await project.qgate(['run', '--worktree', '--', 'sh', '-c', 'echo edited > gen.txt; touch a']);
  expect(
    (await project.decide(['run', '--worktree', '--', 'sh', '-c', 'grep made gen.txt > b'])).outcome,
  ).toBe('pass');
});

test("a compiler's cache among the dependencies is no change to them", async () => {
  const gate = `touch node_modules/tool/types.tsbuildinfo; ${SUITE}`;
  const project = await withTurns(gate, { ...OLD, '.gitignore': 'node_modules' });
  project.write({ 'node_modules/tool/index.js': '' });
  expect(await project.turn(':')).toEqual({});
});

test('an ignored folder for want of which the base fails is named, with the cure', async () => {
  const gate = `test -d app/pages || { echo "no folder '$PWD/app/pages'"; exit 4; }; ${SUITE}`;
  const project = createProject(
    { gates: { test: gate } },
    { ...OLD, '.gitignore': 'pages', 'app/main.py': '' },
  );
  project.write({ 'app/pages/index.html': '', 'a.txt': 'changed' });
  const { outcome, notes } = await project.decide(['check', '--since', 'HEAD']);
  expect(outcome).toBe('block');
  expect(notes).toEqual([expect.stringMatching(/lacks the ignored "app\/pages".*workspace\.copy/)]);
});

test('a gate that runs only in the checkout is said to have shown nothing on the base', async () => {
  const gate = `test -f installed || exit 4; ${SUITE}`;
  const project = createProject({ gates: { test: gate } }, { ...OLD, '.gitignore': 'installed' });
  project.write({ installed: '', 'a.txt': 'changed' });
  const { notes } = await project.decide(['check', '--since', 'HEAD']);
  expect(notes).toEqual([
    expect.stringMatching(/^On the base, the gate "test" wrote no report.*workspace\.setup/),
  ]);
});
