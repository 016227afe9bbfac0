import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder, writeFiles } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { counted, createProject } from '../support/project.ts';

async function takeTurn(project, script: string) {
  await project.prompt();
  project.sh(script);
  return project.stop();
}

/** A gate with one test, `a`, whose element in the report is the content of `state.txt`. */
const REPORTING = `echo "<testsuite><testcase name='ok'/><testcase name='a'>$(cat state.txt)</testcase></testsuite>" > $QGATE_REPORT; ! grep -q failure state.txt`;

describe('staging and committing', () => {
  test('rerun only the gates with cache: false', async () => {
    const gates = {
      test: counted('test'),
      lint: { cmd: counted('lint'), inputs: ['*.txt'] },
      always: { cmd: counted('always'), cache: false },
    };
    const project = await createHookedProject({ gates }, { 'a.txt': 'one', 'b.txt': '', 'c.txt': '' });
    await takeTurn(project, 'echo two > a.txt; echo new > d.txt; rm b.txt; git mv c.txt e.txt');
    for (const script of [
      'git add a.txt',
      'git add -A',
      'git commit -qm two',
      'git commit -q --amend -m other',
    ])
      expect(await takeTurn(project, script)).toEqual({});
    expect(project.ran()).toEqual(['test', 'lint', ...Array(5).fill('always')]);
    expect(await project.outcomes()).toEqual(Array(5).fill('pass'));
  });

  test.each([
    'echo bad > a.txt; git commit -qam edit',
    'echo bad > b.txt; git commit -qam edit',
    'echo bad > b.txt; git add -A',
    'git checkout a.txt',
    'git add -A; git rm -q b.txt; git commit -qm edit',
    'chmod +x b.txt; git commit -qam edit',
  ])('hide no edit: %s', async (script) => {
    const project = await createHookedProject(
      { gates: { test: counted('test') } },
      { 'a.txt': '', 'b.txt': '' },
    );
    await takeTurn(project, 'echo two > a.txt');
    await takeTurn(project, script);
    expect(project.ran()).toEqual(['test', 'test']);
  });

  test('do not rerun a gate that passed with a known failure', async () => {
    const project = await createHookedProject(
      { gates: { test: counted('test', REPORTING) } },
      { 'state.txt': '<failure/>' },
    );
    await project.qgate(['baseline']);
    await takeTurn(project, 'echo new > a.txt');
    expect(await takeTurn(project, 'git add -A; git commit -qm new')).toEqual({});
    expect(project.ran()).toHaveLength(2);
  });
});

describe("a hook's autofix", () => {
  const format = (autofixCmd) => ({
    gates: { format: { cmd: '! grep messy *.txt', onFail: 'autofix', autofixCmd } },
  });
  const TIDY = 'for file in *.txt; do sed s/messy/tidy/ $file > .new; mv .new $file; done';

  test("leaves the person's files alone, and does not blame the agent for them", async () => {
    const project = await createHookedProject(format(TIDY));
    project.write({ 'scratch.txt': 'messy\n' });
    expect((await takeTurn(project, 'echo messy > a.txt')).decision).toBeUndefined();
    expect([project.read('a.txt'), project.read('scratch.txt')]).toEqual(['tidy\n', 'messy\n']);
  });

  test("has the checkout's Python tools, and leaves their environment whole", async () => {
    const project = await createHookedProject(format('sh .venv/bin/tidy'), { '.gitignore': '.venv\n' });
    project.write({ '.venv/pyvenv.cfg': '', '.venv/bin/tidy': TIDY });
    for (const file of ['a.txt', 'b.txt']) {
      expect(await takeTurn(project, `echo messy > ${file}`)).toEqual({});
      expect(project.read(file)).toBe('tidy\n');
    }
    expect(project.read('.venv/bin/tidy')).toBe(TIDY);
  });

  test('overwrites no edit that is made while it runs', async () => {
    const project = await createHookedProject(format(`echo mine > "$(cat "$OUT/checkout")/a.txt"; ${TIDY}`));
    writeFiles(project.out('.'), { checkout: project.path });
    expect(await takeTurn(project, 'echo messy > a.txt; echo messy > b.txt')).toEqual({});
    expect([project.read('a.txt'), project.read('b.txt')]).toEqual(['mine\n', 'tidy\n']);
  });
});

describe("another worktree's folder in the checkout", () => {
  const ADD = 'git worktree add -q .claude/worktrees/other; echo edit > .claude/worktrees/other/a.txt';

  test('is no change to a hook', async () => {
    const project = await createHookedProject({ gates: { test: counted('test') } });
    expect(await takeTurn(project, ADD)).toEqual({});
    expect(project.ran()).toEqual([]);
  });

  test.each([
    ['true', 'pass'],
    ['grep -q one a.txt', 'block'],
  ])('is neither refused, committed nor moved by a run whose gate is %s', async (gate, outcome) => {
    const project = createProject({ gates: { test: gate } });
    project.sh(ADD);
    const agent = 'echo two > a.txt; git worktree add -q later';
    expect(await project.decide(['run', '--', 'sh', '-c', agent])).toMatchObject({ outcome });
    expect([project.read('.claude/worktrees/other/a.txt'), project.read('later/a.txt')]).toEqual([
      'edit\n',
      'one\n',
    ]);
    expect(project.git('ls-files')).toBe('a.txt\nqgate.yaml');
  });
});

test.each([
  ['clean', 'true'],
  ['uncommitted', 'echo two > a.txt; echo new > b.txt'],
])('after a green check of a %s tree, a test that starts to skip itself is noticed', async (_name, edit) => {
  const project = await createHookedProject({ gates: { test: REPORTING } }, { 'state.txt': '', 'a.txt': '' });
  project.sh(edit);
  expect((await project.decide(['check'])).outcome).toBe('pass');
  await takeTurn(project, 'echo "<skipped/>" > state.txt');
  expect((await project.decisions()).at(-1)).toMatchObject({
    outcome: 'block',
    issues: [{ rule: 'stopped-test' }],
  });
});

test('a worktree without dependencies is told to install them, and is judged once it has', async () => {
  const project = await createHookedProject(
    { gates: { test: `node -e "require('tool')"` } },
    {
      'package.json': '{"devDependencies":{"tool":"1"}}',
      'package-lock.json': '{}',
      '.gitignore': 'node_modules',
    },
  );
  const cwd = join(temporaryFolder(), 'linked');
  project.git('worktree', 'add', '-q', cwd);
  expect((await project.decide(['doctor'], { cwd })).diagnoses).toContainEqual(
    expect.objectContaining({
      finding: expect.stringContaining('no dependencies'),
      cure: expect.stringContaining('npm ci'),
    }),
  );

  await project.prompt('Thanks!', { cwd });
  writeFiles(cwd, { 'a.txt': 'new' });
  const { reason } = await project.stop('Done.', { cwd });
  expect(reason).toContain('no dependencies are installed: run `npm ci`');
  expect(reason).not.toContain('Fix the cause');
  writeFiles(cwd, { 'node_modules/tool/index.js': '' });
  expect(await project.stop('Done.', { cwd })).toEqual({});
  expect(await project.outcomes()).toEqual(['block', 'pass']);
});
