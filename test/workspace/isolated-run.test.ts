import { existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';
import { waitForLine } from '../support/processes.ts';
import { counted, createProject } from '../support/project.ts';

const isolated = (script, ...flags) => [
  'run',
  '--worktree',
  '-m',
  'Fix the parser!',
  ...flags,
  '--',
  'sh',
  '-ec',
  script,
];
const GATES = { gates: { test: '! grep bug a.txt' } };
const IGNORING = { 'a.txt': 'one\n', '.gitignore': 'node_modules/\n.env*\ndata/\n*.log\n.venv\n' };

test('the log of a fix is told apart from the log of the work', async () => {
  const project = createProject({
    agent: { cmd: 'echo mended | tee a.txt' },
    gates: { test: { cmd: '! grep bug a.txt', onFail: 'resume-fix' } },
  });
  const { notes } = await project.decide(isolated('echo bug | tee a.txt'));
  const logAfter = (lead) =>
    readFileSync(notes.find((note) => note.startsWith(lead)).split(' is in ')[1], 'utf8');
  expect(logAfter("The agent's output")).toBe('bug\n');
  expect(logAfter('The agent was then asked for a fix')).toBe('mended\n');
});

test('a green change lands on a new branch, a red one is kept, and the checkout is left alone', async () => {
  const project = createProject(GATES);
  project.write({ 'a.txt': 'my bug\n' });
  const green = await project.decide(isolated('echo two > a.txt'));
  expect(green).toMatchObject({ exit: 0, branch: 'qgate/fix-the-parser', project: project.path, notes: [] });
  expect([project.git('rev-parse', green.branch), project.git('show', `${green.branch}:a.txt`)]).toEqual([
    green.commit,
    'two',
  ]);
  expect((await project.decide(isolated('grep -qx one a.txt; touch b'))).branch).toBe(
    'qgate/fix-the-parser-2',
  );

  const red = await project.decide(isolated('echo bug > a.txt', '--branch', 'mine'));
  expect(red).toMatchObject({ exit: 1, commit: null, attempt: red.id });
  expect(project.git('branch', '--list', 'mine')).toBe('');
  expect([project.read('a.txt'), project.git('log', '--format=%s')]).toEqual(['my bug\n', 'start']);
  expect((await project.qgate(isolated('true', '--branch', 'main'))).stderr).toContain('already');
  // The second is where the red gate was tried on the base.
  expect((await project.qgate(['doctor'])).stdout).toMatch(/workspaces +2 of at most 16, with 1 MB in \//);
});

test('approving a parked change commits it on its own branch', async () => {
  const project = createProject(GATES, { 'a.test.js': "test('a', () => expect(1).toBe(1));\n", 'a.txt': '' });
  const { id, exit } = await project.decide(isolated('rm a.test.js', '--branch', 'tidy'));
  project.write({ 'a.txt': 'mine\n' });
  expect([exit, await project.decide(['approve', id])]).toMatchObject([3, { exit: 0, branch: 'tidy' }]);
  expect([project.git('diff', '--name-only', 'main', 'tidy'), project.status()]).toEqual([
    'a.test.js',
    ' M a.txt',
  ]);
});

test('ignored files are copied, lead nowhere but to the workspace, and are fresh for each task', async () => {
  const gates = { test: 'grep -qx A=1 .env && test ! -f .env.local' };
  const project = createProject(
    { gates, workspace: { copy: ['data/small'] } },
    { ...IGNORING, '.worktreeinclude': 'keep.log\n', 'lib/index.js': 'committed' },
  );
  project.write({
    '.env': 'A=1\n',
    'node_modules/dep/index.js': 'dep',
    'data/small/a': '',
    'data/large/a': '',
    'keep.log': '',
    'other.log': '',
    'lib/index.js': 'edited',
  });
  project.write({ 'node_modules/.bin/tool': `cat ${project.path}/lib/index.js` });
  project.sh('ln -s "$PWD/lib" node_modules/absolute; ln -s ../lib node_modules/relative');
  const isFresh = `
    test "$(cat node_modules/dep/index.js node_modules/*e/index.js; sh node_modules/.bin/tool; cat "$LIB/index.js")" = depcommittedcommittedcommittedcommitted
    test "$(ls -d *.log data/* | xargs)" = "data/small keep.log"
    test $QGATE_SLOT = 1`;
  const env = { LIB: join(project.path, 'lib') };

  const first = await project.decide(
    isolated(`${isFresh}; echo A=2 | tee .env .env.local node_modules/dep/index.js mine.log b`),
    { env },
  );
  expect(first).toMatchObject({
    outcome: 'pass',
    notes: [expect.stringContaining('".env", ".env.local"'), expect.stringContaining('output is in')],
  });
  expect(project.read(`.git/qgate/kept/${first.id}/files/.env`)).toBe('A=2\n');
  expect((await project.decide(isolated(`${isFresh}; touch c`), { env })).outcome).toBe('pass');
  expect([project.read('.env'), project.read('node_modules/dep/index.js')]).toEqual(['A=1\n', 'dep']);
});

test('setup runs in a new workspace, and again only if a lock file or what it installed has changed', async () => {
  const setup = counted('setup', 'test ! -f "$OUT/offline" && mkdir -p .venv && cp uv.lock .venv/installed');
  const project = createProject({ ...GATES, workspace: { setup } }, { ...IGNORING, 'uv.lock': '1' });
  const task = (script = 'true') =>
    project.decide(isolated(`${counted('agent', 'cmp uv.lock .venv/installed')}; touch b; ${script}`));
  for (const script of ['true', 'echo hacked > .venv/installed', 'true'])
    expect((await task(script)).exit).toBe(0);
  expect(project.ran()).toEqual(['setup', 'agent', 'agent', 'setup', 'agent']);

  project.sh(`echo 2 > uv.lock; git commit -qam upgrade; touch ${project.out('offline')}`);
  expect(await task()).toMatchObject({
    exit: 2,
    error: { code: 'WORKSPACE_FAIL', message: expect.stringContaining('workspace.setup exited') },
  });
  expect(project.ran().slice(5)).toEqual(['setup']);
});

test('the node_modules folders of one install are copied again together', async () => {
  const setup =
    'test -f node_modules/done || { touch node_modules/done; echo 2 > app/node_modules/version; }';
  const project = createProject({ ...GATES, workspace: { setup } }, { ...IGNORING, 'app/index.js': '' });
  project.write({ 'node_modules/version': '1', 'app/node_modules/version': '1' });
  const script = 'grep 2 app/node_modules/version; echo 3 >> app/node_modules/version; touch b';
  for (const _ of [1, 2]) expect((await project.decide(isolated(script))).exit).toBe(0);
});

test('a Python that has the checkout installed is refused, unless setup makes another', async () => {
  const project = createProject(GATES, IGNORING);
  const python = temporaryFolder({
    'pyvenv.cfg': '',
    'bin/python3': '',
    'lib/python3.12/site-packages/__editable__.app.pth': `${project.path}/src\n`,
  });
  const env = { PATH: `${python}/bin:${process.env.PATH}`, VIRTUAL_ENV: python };
  expect((await project.qgate(isolated('touch b'), { env })).stderr).toContain(
    '__editable__.app.pth makes Python import the checkout',
  );

  project.write({
    'qgate.yaml': JSON.stringify({
      ...GATES,
      workspace: { setup: 'mkdir -p .venv/bin; touch .venv/pyvenv.cfg .venv/bin/python3' },
    }),
  });
  expect((await project.decide(isolated('test "$VIRTUAL_ENV" = "$PWD/.venv"; touch b'), { env })).exit).toBe(
    0,
  );
});

test("the next run saves a killed one's work, and removes a workspace that has long been unused", async () => {
  const project = createProject(GATES);
  const { child, finished } = project.start(isolated('echo saved > b; pwd > "$OUT/edited"; exec sleep 60'));
  await waitForLine(project.out('edited'));
  expect((await project.decide(isolated('test $QGATE_SLOT = 2; pwd > "$OUT/second"; touch c'))).exit).toBe(0);
  child.kill('SIGKILL');
  await finished;

  const second = readFileSync(project.out('second'), 'utf8').trim();
  utimesSync(join(dirname(dirname(second)), 'lock'), 0, 0);
  expect((await project.decide(isolated('test ! -f b; touch d'))).exit).toBe(0);
  expect((await project.qgate(['attempts', 'show'])).stdout).toContain('+saved');
  expect([existsSync(second), readdirSync(join(project.path, '.git/worktrees')).length]).toEqual([false, 1]);
});
