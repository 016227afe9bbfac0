import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { qgate } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';
import { waitForExit, waitForLine } from '../support/processes.ts';
import { counted, createProject } from '../support/project.ts';

test('a green check prints the whole decision', async () => {
  const project = createProject({ gates: { lint: 'echo noise' } });
  const decision = await project.decide(['check']);
  expect(decision).toEqual({
    exit: 0,
    id: expect.stringMatching(/^[0-9a-z]{12}$/),
    at: expect.any(String),
    kind: 'check',
    outcome: 'pass',
    reason: 'every check passed',
    enforced: true,
    score: 100,
    class: null,
    taskType: null,
    phase: null,
    session: decision.id,
    reviewer: 'none',
    degraded: null,
    cost: null,
    checks: [
      {
        name: 'lint',
        status: 'pass',
        score: 1,
        reason: 'passed',
        cached: false,
        gate: true,
        durationMs: expect.any(Number),
      },
    ],
    issues: [],
    project: project.path,
    task: null,
    commit: null,
    attempt: null,
    approval: null,
    notes: [],
    noteCauses: [],
    durationMs: expect.any(Number),
  });
});

test('a red check runs every gate, shows the end of the output as plain text, and keeps the rest', async () => {
  const noisy = `seq 100 && printf '10%%\\r\\033[31mboom\\033[0m\\033]0;title\\007\\n\\n'; exit 3`;
  const project = createProject({ gates: { test: noisy, lint: 'true' } });
  const { status, stdout, stderr } = await project.qgate(['check']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^✗ test {2}exited with code 3 \(.+\)\n {2}│ 62\n/);
  expect(stdout).toMatch(/│ 100\n {2}│ boom\n.*\n✓ lint .*\n\nblock: test exited with code 3\n$/);
  expect(stderr).toContain('▸ lint: true\n');
  expect(readFileSync(/full output: (.*)/.exec(stdout)[1], 'utf8')).toMatch(/^1\n2\n/);
});

test('only --fix changes files, and it never calls the agent', async () => {
  const project = createProject({
    agent: { cmd: counted('agent') },
    gates: {
      fmt: { cmd: 'test -f tidy', onFail: 'autofix', autofixCmd: 'touch tidy' },
      test: { cmd: 'false', onFail: 'resume-fix' },
    },
  });
  expect((await project.decide(['check'])).score).toBe(0);
  expect(project.status()).toBe('');
  const { checks } = await project.decide(['check', '--fix']);
  expect(checks.map(({ reason }) => reason)).toEqual(['passed after autofix', 'exited with code 1']);
  expect(project.ran()).toEqual([]);
});

test('--only selects gates, and says what it left out', async () => {
  const project = createProject({ gates: { a: counted('a'), b: counted('b', 'false') } });
  expect(await project.decide(['check', '--only', 'a'])).toMatchObject({
    exit: 0,
    notes: ['Left out by --only: b.'],
  });
  expect(await project.decide(['check', '--only', 'c'])).toEqual({
    exit: 2,
    error: { code: 'CONFIG_ERROR', message: 'There is no gate named "c". Choose from a, b.' },
  });
  expect(project.ran()).toEqual(['a']);
});

test('gates start from the folder of qgate.yaml, with or without git', async () => {
  const files = {
    'qgate.yaml': 'gates: { here: "test -f qgate.yaml", sub: { cmd: "test -f x", cwd: sub } }',
    'sub/x': '',
  };
  expect((await qgate(['check'], { cwd: temporaryFolder(files) })).status).toBe(0);
  const project = createProject({});
  project.write(files);
  expect((await project.qgate(['check'], { cwd: `${project.path}/sub` })).status).toBe(0);
});

test.each([
  ['no gates', {}, {}, { exit: 4, outcome: 'unverified', score: null }],
  ['a dry run', { gates: { a: counted('a') } }, { QGATE_DRY_RUN: '1' }, { exit: 4, outcome: 'unverified' }],
  [
    'mode: off',
    { mode: 'off', gates: { a: counted('a') } },
    {},
    { exit: 0, outcome: 'unverified', enforced: false },
  ],
  [
    'a misspelt onFail',
    { gates: { a: counted('a'), b: { cmd: 'true', onFail: 'rolback' } } },
    {},
    { exit: 2 },
  ],
  ['a cwd outside', { gates: { a: counted('a'), b: { cmd: 'true', cwd: '..' } } }, {}, { exit: 2 }],
])('with %s nothing runs and nothing passes', async (_name, config, env, expected) => {
  const project = createProject(config);
  expect(await project.decide(['check'], { env })).toMatchObject(expected);
  expect(project.ran()).toEqual([]);
});

test('observe records the true outcome and exits 0', async () => {
  const project = createProject({ mode: 'observe', gates: { a: 'false' } });
  expect(await project.decide(['check'])).toMatchObject({ exit: 0, outcome: 'block', enforced: false });
});

test.each(['SIGINT', 'SIGKILL'])('%s leaves no process behind', async (signal) => {
  const project = createProject({ gates: { slow: 'sleep 600 & echo $! > "$OUT/pid"; wait' } });
  const { child, finished } = project.start(['check']);
  const pid = await waitForLine(project.out('pid'));
  child.kill(signal);
  expect((await finished).signal).toBe(signal);
  await waitForExit(pid);
});

test.each([
  [['chek']],
  [['check', '--bogus']],
  [['run']],
  [['run', '--timeout', 'soon', '--', 'true']],
  [['attempts', 'prune', '--older-than', '30']],
  [[]],
])('bad usage exits 2: %j', async (args) => {
  expect(await qgate(args, { cwd: temporaryFolder() })).toMatchObject({ status: 2, stdout: '' });
});

test('an empty .git folder above does not make a repository', async () => {
  const top = temporaryFolder({ '.git/x': '', 'plain/qgate.yaml': 'gates: { ok: "true" }' });
  expect((await qgate(['check', '--json'], { cwd: `${top}/plain` })).json().project).toBe(`${top}/plain`);
});
