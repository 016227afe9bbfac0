import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EXECUTABLE } from '../support/cli.ts';
import { HANG, stoppedClock } from '../support/clock.ts';
import { waitForExit, waitForLine } from '../support/processes.ts';
import { counted, createProject } from '../support/project.ts';

const NO_BUG = '! grep bug a.txt';
const agent = (script, ...flags) => ['run', ...flags, '--', 'sh', '-c', script];

function setUp(config = {}) {
  const project = createProject({ gates: { test: NO_BUG }, ...config });
  const start = project.head();
  const expectUntouched = () => expect([project.head(), project.status()]).toEqual([start, '']);
  const hook = (script) =>
    project.sh(
      `mkdir -p .git/hooks; cd .git/hooks; printf '#!/bin/sh\\n${script}\\n' > pre-commit; chmod +x pre-commit`,
    );
  return { ...project, expectUntouched, hook };
}

test('a night of runs commits the green, keeps the red, and logs them all', async () => {
  const project = setUp();
  const red = await project.decide(agent('echo bug > a.txt; touch new', '-m', 'Break it'));
  project.expectUntouched();
  const green = await project.decide(agent('echo chatter; echo two > a.txt', '-m', 'Mend it'));
  const empty = await project.decide(agent('true'));

  expect(red).toMatchObject({ exit: 1, outcome: 'block', commit: null, attempt: red.id });
  expect(green).toMatchObject({ exit: 0, outcome: 'pass', commit: project.head(), attempt: null });
  expect(empty).toMatchObject({ exit: 4, outcome: 'unverified', commit: null, attempt: null });
  expect(project.git('log', '--format=%s')).toBe('Mend it\nstart');
  expect(project.status()).toBe('');

  const { stdout } = await project.qgate(['log']);
  expect(stdout.replace(/^\d{4}-\d\d-\d\d \d\d:\d\d {2}/gm, '').split('\n')).toEqual([
    `${empty.id}  unverified  run: sh -c true`,
    '    the agent changed nothing',
    `${green.id}  pass        run: Mend it`,
    `    commit ${green.commit.slice(0, 10)}`,
    `${red.id}  block       run: Break it`,
    `    test exited with code 1 · attempt ${red.id}`,
    '',
  ]);
  expect((await project.qgate(['log', red.id.slice(0, 6)])).stdout).toContain('│ bug');
  expect((await setUp().qgate(['log', '--json'])).json()).toEqual([]);
});

describe('the change is kept and rolled back when', () => {
  test.each([
    ['the agent fails', agent('touch new; exit 9'), 'agent exited with code 9'],
    [
      'the agent takes too long',
      agent(`touch new; ${HANG}`, '--timeout', '500ms'),
      'agent timed out after 500ms',
    ],
    [
      'the agent lowers its own bar',
      agent('echo bug > a.txt; echo "gates: {test: ls}" > qgate.yaml'),
      'test exited with code 1',
    ],
  ])('%s', async (_name, args, reason) => {
    const project = setUp();
    const decision = await project.decide(args, { env: stoppedClock() });
    expect(decision).toMatchObject({ exit: 1, reason, attempt: expect.any(String) });
    project.expectUntouched();
  });

  test.each([
    ['it would expose an ignored file', ': > .gitignore', 'stops git from ignoring ".env"'],
    [
      'a conflict is unresolved',
      'git checkout -qb side; echo 1 > a.txt; git commit -qam 1; git checkout -q main; echo 2 > a.txt; git commit -qam 2; git merge side; true',
      'a conflict is not resolved in "a.txt"',
    ],
  ])('%s', async (_name, script, reason) => {
    const project = createProject(
      { gates: { ok: 'true' } },
      { 'a.txt': '', '.gitignore': '.env', '.env': 'key' },
    );
    expect(await project.decide(agent(script))).toMatchObject({
      exit: 1,
      reason: expect.stringContaining(reason),
    });
    expect([project.status(), project.read('.env'), project.git('log', '--format=%s')]).toEqual([
      '',
      'key',
      'start',
    ]);
  });

  test('a commit hook rejects it', async () => {
    const project = setUp();
    project.hook('echo not today; exit 1');
    const decision = await project.decide(agent('touch new'));
    expect(decision).toMatchObject({ exit: 1, commit: null, attempt: decision.id });
    expect(decision.checks.at(-1)).toMatchObject({ name: 'commit', status: 'fail', output: 'not today' });
    project.expectUntouched();
  });

  test('a commit hook breaks it', async () => {
    const project = setUp();
    project.hook('echo bug > a.txt; git add a.txt');
    expect(await project.decide(agent('touch new'))).toMatchObject({ exit: 1, commit: null });
    project.expectUntouched();
  });

  test('a gate keeps rewriting files', async () => {
    const project = setUp({ gates: { stamp: 'echo again >> a.txt' } });
    expect(await project.decide(agent('touch new'))).toMatchObject({
      exit: 4,
      reason: expect.stringContaining('keeps rewriting "a.txt"'),
    });
    project.expectUntouched();
  });

  test.each(['SIGINT', 'SIGTERM'])('%s arrives', async (signal) => {
    const project = setUp();
    const { child, finished } = project.start(
      agent('touch new; echo $$ > "$OUT/pid"; exec sleep 600', '--json'),
    );
    const pid = await waitForLine(project.out('pid'));
    child.kill(signal);
    const result = await finished;
    expect(result.signal).toBe(signal);
    expect(result.json()).toMatchObject({ outcome: 'unverified', attempt: expect.any(String) });
    project.expectUntouched();
    await waitForExit(pid);
  });
});

describe('fixes', () => {
  const gates = { lint: counted('lint'), test: { cmd: NO_BUG, onFail: 'resume-fix' } };

  test('the agent is sent the failure, and every gate runs again', async () => {
    const project = setUp({ gates, agent: { cmd: 'cat > "$OUT/request"; echo fixed > a.txt' } });
    const decision = await project.decide(agent('echo "a bug \\`\\`\\`" > a.txt', '-m', 'The task'));
    expect(decision.checks.map(({ reason }) => reason)).toEqual(['passed', 'passed after resume-fix']);
    expect(project.git('show', 'HEAD:a.txt')).toBe('fixed');
    expect(project.ran()).toEqual(['lint', 'lint']);
    const request = readFileSync(project.out('request'), 'utf8');
    expect(request).toContain('The task');
    expect(request).toContain('````\na bug ```\n````');
  });

  test('a fixer that is missing is named', async () => {
    const project = setUp({ gates, agent: { cmd: 'no-such-agent' } });
    expect((await project.decide(agent('echo bug > a.txt'))).reason).toContain(
      'which needs the program "no-such-agent"',
    );
    project.expectUntouched();
  });

  test('a fix that undoes the change commits nothing', async () => {
    const project = setUp({ gates, agent: { cmd: 'git checkout -q .' } });
    expect(await project.decide(agent('echo bug > a.txt'))).toMatchObject({ exit: 4, commit: null });
    project.expectUntouched();
  });

  test("an autofix is committed, and the gates' litter is not", async () => {
    const fmt = { cmd: 'touch litter; test -f tidy', onFail: 'autofix', autofixCmd: 'touch tidy' };
    const project = setUp({ gates: { fmt } });
    expect(await project.decide(agent('touch new'))).toMatchObject({
      exit: 0,
      notes: [expect.stringContaining('litter')],
    });
    expect(project.git('show', '--name-only', '--format=')).toBe('new\ntidy');
    expect(project.has('.git/qgate/litter/litter')).toBe(true);
    expect(project.status()).toBe('');
  });

  test('what a commit hook rewrites is checked, and committed once', async () => {
    const project = setUp({ gates: { test: counted('test') } });
    project.hook('echo tidy > new; git add new');
    expect(await project.decide(agent('touch new'))).toMatchObject({ exit: 0, commit: project.head() });
    expect([
      project.git('rev-list', '--count', 'HEAD'),
      project.git('show', 'HEAD:new'),
      project.status(),
    ]).toEqual(['2', 'tidy', '']);
    expect(project.ran()).toEqual(['test', 'test']);
  });
});

describe('the agent is not started with', () => {
  test.each([
    ['no gates', { gates: {} }, ':', 'no gate is configured'],
    [
      'resume-fix and no agent',
      { gates: { a: { cmd: 'true', onFail: 'resume-fix' } } },
      ':',
      'no agent is configured',
    ],
    ['a dirty tree', {}, 'git config status.showUntrackedFiles no; touch mine', 'mine'],
  ])('%s', async (_name, config, preparation, message) => {
    const project = setUp(config);
    project.sh(preparation);
    expect(await project.qgate(agent(counted('agent')))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(project.ran()).toEqual([]);
  });

  test('a dry run', async () => {
    const project = setUp();
    const decision = await project.decide(agent(counted('agent')), { env: { FLOWCAST_DRY_RUN: '1' } });
    expect(decision).toMatchObject({ exit: 4, outcome: 'unverified', commit: null });
    expect(project.ran()).toEqual([]);
  });
});

describe('--allow-dirty', () => {
  test('a file of yours that the agent has git ignore is not discarded', async () => {
    const project = createProject({ gates: { test: { cmd: 'true' } } });
    project.sh('echo mine > notes');
    const { outcome, notes } = await project.decide(agent('echo notes > .gitignore', '--allow-dirty'));
    expect([outcome, notes]).toEqual(['pass', ['The change is left uncommitted, as --allow-dirty asks.']]);
  });

  test.each([
    ['a green change stays, uncommitted', 'touch new', 0, 'A  mine\n?? new'],
    ['a red change goes', 'echo bug > a.txt; echo theirs >> mine', 1, 'A  mine'],
    ["an agent that discards the person's edits is red", 'git reset -q --hard; touch new', 1, 'A  mine'],
  ])('%s', async (_name, script, exit, status) => {
    const project = setUp();
    project.sh('echo mine > mine; git add mine');
    expect(await project.decide(agent(script, '--allow-dirty'))).toMatchObject({ exit, commit: null });
    expect([project.status(), project.read('mine')]).toEqual([status, 'mine\n']);
  });

  test("the person's version of a file that a green change overwrote is kept", async () => {
    const project = setUp();
    project.sh('echo mine >> a.txt; echo draft > notes');
    const { id, exit, notes } = await project.decide(
      agent('echo theirs | tee a.txt > notes', '--allow-dirty'),
    );
    const ref = `refs/qgate/kept/${id}/before`;
    expect([exit, notes.at(-1)]).toEqual([
      0,
      `The run changed "a.txt", "notes", which you had edited. Your version: git show ${ref}`,
    ]);
    expect(project.git('show', `${ref}:a.txt`, `${ref}:notes`)).toBe('one\nmine\ndraft');
  });
});

test("an agent's own green check does not vouch for its change", async () => {
  const project = setUp({ gates: { test: `test -n "$SKIP" || ${NO_BUG}` } });
  const script = `echo bug > a.txt; SKIP=1 "${process.execPath}" "${EXECUTABLE}" check`;
  expect(await project.decide(agent(script))).toMatchObject({ exit: 1, reason: 'test exited with code 1' });
  project.expectUntouched();
});

test("a gate's folder that the agent removed is named", async () => {
  const project = createProject({ gates: { test: { cmd: 'true', cwd: 'app' } } }, { 'app/a.txt': 'one\n' });
  const { reason } = await project.decide(agent('rm -r app'));
  expect(reason).toBe(`test could not start: the folder ${project.path}/app does not exist`);
});

test('a shell that stands in a removed folder is told so', () => {
  const output = setUp().sh(
    `mkdir gone; cd gone; rmdir ../gone; "${process.execPath}" "${EXECUTABLE}" log 2>&1 || echo $?`,
  );
  expect(output.trim()).toBe('qgate: The current folder has been removed. Change to one that exists.\n2');
});

test("a green run with --allow-dirty gives the person's branch, index and stash back", async () => {
  const project = setUp();
  project.sh(
    'echo stashed > a.txt; git stash -q; git branch mine; echo staged > a.txt; git add a.txt; echo later > a.txt',
  );
  const state = () => project.sh('git stash list; git branch -v; git show :a.txt; cat a.txt');
  const before = state();
  const script = 'git stash clear; git branch -D mine; touch new; git add -A; git commit -m all';
  expect((await project.decide(agent(script, '--allow-dirty'))).exit).toBe(0);
  expect([state(), project.status()]).toEqual([before, 'MM a.txt\n?? new']);
});

test('a file that the change hides from git is named', async () => {
  const { notes } = await setUp().decide(agent('echo needed > .gitignore; touch needed'));
  expect(notes).toEqual(['Not committed, since the change makes git ignore it: "needed".']);
});

test('observe neither commits nor rolls back', async () => {
  const project = setUp({ mode: 'observe' });
  expect(await project.decide(agent('echo bug > a.txt'))).toMatchObject({
    exit: 0,
    outcome: 'block',
    enforced: false,
  });
  expect(await project.decide(agent('echo two > a.txt'))).toMatchObject({
    exit: 0,
    outcome: 'pass',
    commit: null,
  });
  expect(project.status()).toBe(' M a.txt');
});

test('the agent gets piped input and the folder that qgate was started in, but no inherited GIT_DIR', async () => {
  const [project, other] = [setUp(), setUp()];
  project.sh('mkdir sub');
  const options = { cwd: `${project.path}/sub`, input: 'task', env: { GIT_DIR: `${other.path}/.git` } };
  expect((await project.decide(agent('cat > note; git add note'), options)).exit).toBe(0);
  expect(project.git('show', 'HEAD:sub/note')).toBe('task');
  other.expectUntouched();
});

test('after kill -9 the next run says so, and recover keeps the work', async () => {
  const project = setUp();
  const { child, finished } = project.start(
    agent('echo half > a.txt; echo $$ > "$OUT/pid"; exec sleep 600', '-m', 'Cut short'),
  );
  const pid = await waitForLine(project.out('pid'));
  expect((await project.qgate(agent('true'))).status).toBe(2);
  expect((await project.qgate(['recover'])).status).toBe(2);
  child.kill('SIGKILL');
  await finished;
  await waitForExit(pid);

  expect(await project.qgate(agent('true'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('qgate recover'),
  });
  const { exit, decision } = await project.decide(['recover']);
  expect({ exit, ...decision }).toMatchObject({
    exit: 0,
    outcome: 'unverified',
    task: 'Cut short',
    attempt: decision.id,
  });
  project.expectUntouched();
  expect(await project.decide(['recover'])).toEqual({
    exit: 0,
    recovered: false,
    decision: null,
    decisions: [],
  });
  await project.qgate(['attempts', 'restore', decision.id]);
  expect(project.read('a.txt')).toBe('half\n');
});

test('after a failed rollback, recover finishes it and the log names the attempt', async () => {
  const project = setUp();
  const { id } = await project.decide(agent('echo bug > a.txt; touch .git/refs/qgate/attempts'));
  project.sh('rm .git/refs/qgate/attempts');
  expect((await project.qgate(['recover'])).stdout).toContain(`Recovered the run ${id}.`);
  project.expectUntouched();
  expect((await project.qgate(['log', '--json'])).json()).toMatchObject([
    { outcome: 'unverified', reason: `the rollback of ${id} had failed`, session: id, attempt: id },
    { outcome: 'block', id, attempt: null },
  ]);
});

test('attempts are listed, shown, restored and pruned', async () => {
  const project = setUp();
  const { id } = await project.decide(agent('echo bug > a.txt', '-m', 'Try'));
  expect((await project.qgate(['attempts', '--json'])).json()).toMatchObject([
    { id, task: 'Try', reason: 'test exited with code 1' },
  ]);
  expect((await project.qgate(['attempts', 'show'])).stdout).toContain('-one\n+bug\n');

  project.write({ 'a.txt': 'mine\n' });
  expect((await project.qgate(['attempts', 'restore', id])).status).toBe(2);
  expect(project.read('a.txt')).toBe('mine\n');
  project.sh('git commit -qam mine');
  expect(await project.qgate(['attempts', 'restore', id])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Conflict in a.txt'),
  });

  expect((await project.qgate(['attempts', 'prune', '--json'])).json()).toEqual({
    pruned: [],
    kept: 1,
    parked: [],
    prunedRefs: [],
    personalRefs: [],
  });
  expect((await project.qgate(['attempts', 'prune', '--all'])).stdout).toBe(
    'Deleted 1 attempt, and kept 0.\n',
  );
  expect(project.git('for-each-ref', 'refs/qgate')).toBe('');
});

test("what a green run kept is pruned too, but the person's own edits only by name", async () => {
  const project = setUp();
  project.write({ 'a.txt': 'mine\n' });
  const { id } = await project.decide(agent('echo two > a.txt; git commit -qam own', '--allow-dirty'));
  const refs = () => project.git('for-each-ref', '--format=%(refname)', 'refs/qgate').split('\n');
  const personal = `refs/qgate/kept/${id}/before`;
  const commits = refs().filter((ref) => ref !== personal);
  const prune = async (...args) => (await project.qgate(['attempts', 'prune', '--json', ...args])).json();

  expect(commits).toHaveLength(1);
  expect(await prune()).toMatchObject({ prunedRefs: [], personalRefs: [] });
  expect(await prune('--older-than', '1ms')).toMatchObject({ prunedRefs: commits, personalRefs: [personal] });
  expect(refs()).toEqual([personal]);
  expect(await prune(id)).toMatchObject({ prunedRefs: [personal], personalRefs: [] });
  expect(refs()).toEqual(['']);
});
