import { expect, test } from 'vitest';
import { Worktree } from '../../src/git/worktree.ts';
import { lockWorktree } from '../../src/guard/lock.ts';
import { createMergingProject } from '../support/merging.ts';
import { counted } from '../support/project.ts';

test('each branch is judged on top of the last, and uncommitted work survives', async () => {
  const files = { 'a.txt': 'one\n', 'mine.txt': '1\n', 'staged.txt': '1\n', '.gitignore': '*.log\n' };
  const project = createMergingProject(
    { gates: { test: counted('test', '! (test -f left && test -f right)') } },
    files,
  );
  project.green('left', 'touch left; echo left > a.txt');
  project.green('right', 'touch right');
  project.green('clash', 'echo clash > a.txt');
  project.green('unstaged', 'echo 2 > mine.txt');
  project.green('staged', 'git rm -q staged.txt');
  project.green('untracked', 'mkdir notes; touch notes/a');
  project.green('ignored', 'touch my.log; git add -f my.log');
  project.green('flaky', 'touch flaky', 'its tests were flaky');
  project.green('picked', 'touch picked');
  project.green('deleted', 'touch deleted');
  project.green('last', 'touch größe');
  project.sh(`git cherry-pick -x picked; git branch -D deleted
    echo 2 > staged.txt; git add staged.txt; echo 1 > staged.txt
    echo mine | tee mine.txt notes my.log; echo 'gates: { test: "true" }' > qgate.yaml`);
  const before = [
    project.status(),
    project.git('diff'),
    project.git('diff', '--cached'),
    project.git('rev-parse', 'right'),
  ];

  const { status, stderr, decisions } = await project.merge(['--all']);
  const overlap = (path) => ['unverified', expect.stringContaining(`uncommitted work in "${path}"`)];
  expect(decisions.map(({ source, outcome, reason }) => [source.branch, outcome, reason])).toEqual([
    ['left', 'pass', expect.anything()],
    ['right', 'block', expect.stringContaining('test exited')],
    ['clash', 'block', expect.stringContaining('conflicts with main in "a.txt"')],
    ['unstaged', ...overlap('mine.txt')],
    ['staged', ...overlap('staged.txt')],
    ['untracked', ...overlap('notes')],
    ['ignored', ...overlap('my.log')],
    ['last', 'pass', expect.anything()],
  ]);
  expect([status, decisions.at(-1).commit, decisions.at(-1).branch]).toEqual([1, project.head(), 'main']);
  expect(stderr).toContain('--all skipped flaky, because its tests were flaky');
  expect(project.ran()).toHaveLength(3);
  expect([
    project.status(),
    project.git('diff'),
    project.git('diff', '--cached'),
    project.git('rev-parse', 'right'),
  ]).toEqual(before);
  expect([project.read('a.txt'), project.read('my.log'), project.has('größe')]).toEqual([
    'left\n',
    'mine\n',
    true,
  ]);
  expect(await project.waiting()).toEqual([
    'right',
    'clash',
    'unstaged',
    'staged',
    'untracked',
    'ignored',
    'flaky',
  ]);
});

test('an old failure is excused, and a person is asked only about what they have not approved', async () => {
  const report =
    '<testsuite><testcase name="old"><failure message="no"/></testcase><testcase name="ok"/></testsuite>';
  const check = "test('a', () => expect(1).toBe(1));\n";
  const project = createMergingProject(
    { gates: { test: 'cp report.xml "$QGATE_REPORT"; false' } },
    { 'report.xml': report, 'a.test.js': check, 'b.test.js': check.replace('a', 'b') },
  );
  await project.decide([
    'approve',
    (await project.decide(['run', '--branch', 'tidy', '--', 'rm', 'a.test.js'])).id,
  ]);
  project.sh('git checkout -q tidy; git rm -q b.test.js; git commit -qm more; git checkout -q main');

  const [asked] = (await project.merge(['tidy'])).decisions;
  expect(asked.outcome).toBe('approval');
  expect(asked.issues.map(({ file, approved }) => [file, approved])).toEqual([
    ['a.test.js', true],
    ['b.test.js', undefined],
  ]);
  await project.qgate(['approve', asked.approval]);
  expect((await project.merge(['--all'])).decisions).toMatchObject([
    { outcome: 'pass', checks: [{ excused: 1 }] },
  ]);
  expect(project.head()).toBe(project.git('rev-parse', 'tidy'));
});

test("setup installs a change's lock file with the current branch's scripts", async () => {
  const project = createMergingProject(
    { gates: { test: 'cmp package-lock.json node_modules/lock' }, workspace: { setup: 'sh setup.sh' } },
    {
      '.gitignore': 'node_modules\n',
      'package-lock.json': '1\n',
      'package.json': '{"scripts": {"prepare": "ours"}}',
      'pyproject.toml': '[tool.pdm.scripts]\npost_install = "ours"\n[project]\n',
      'setup.sh':
        '! grep -q -e theirs -e broken package*.json pyproject.toml && mkdir -p node_modules && cp package-lock.json node_modules/lock',
    },
  );
  project.green('broken', 'echo broken > package-lock.json');
  project.green(
    'upgrade',
    `echo 2 > package-lock.json; sed -i.old s/ours/theirs/ package.json pyproject.toml; echo '\necho theirs >> "$OUT/ran"' >> setup.sh`,
  );
  expect([(await project.merge(['--all'])).outcomes, project.ran()]).toEqual([['unverified', 'pass'], []]);

  project.sh(
    `echo 'gates: { test: "true" }' > qgate.yaml; git commit -qam plain; mkdir node_modules; touch node_modules/a`,
  );
  project.green('again', 'echo 3 > package-lock.json');
  expect((await project.merge(['again'])).decisions[0].reason).toContain('workspace.setup');
});

test('setup installs what a change asks for in package.json, with no lock file', async () => {
  const project = createMergingProject(
    {
      gates: { test: '! grep broken node_modules/installed' },
      workspace: { setup: 'mkdir -p node_modules && cp package.json node_modules/installed' },
    },
    { '.gitignore': 'node_modules\n', 'package.json': '{}' },
  );
  project.green('upgrade', `echo '{"dependencies": {"a": "broken"}}' > package.json`);
  expect((await project.merge(['--all'])).outcomes).toEqual(['block']);
});

test('it refuses where a merge would be unsafe or unclear', async () => {
  const project = createMergingProject({ gates: { test: 'true' } });
  project.green('one', 'touch one');
  project.green('other', 'touch other');
  const head = project.head();
  const refusal = async (args, env?) => (await project.merge(args, { env })).decisions[0].error.message;
  expect(await refusal(['id-o'])).toContain('Several');
  expect(await refusal(['one', 'absent'])).toContain('No green branch "absent"');
  expect(await refusal(['--all'], { QGATE_AGENT: '1' })).toContain('is for a person');
  expect(await refusal(['--all'], { QGATE_DRY_RUN: '1' })).toContain('dry run');
  const unlock = lockWorktree(Worktree.open(project.path));
  expect(await refusal(['--all']).finally(unlock)).toContain('Another run');
  project.sh('git checkout -q --detach');
  expect(await refusal(['--all'])).toContain('detached');
  project.sh('mkdir .git/rebase-merge');
  expect(await refusal(['--all'])).toContain('rebase is in progress');
  expect(project.git('rev-parse', 'main')).toBe(head);
});

test('what the gates built from the tip is gone when the change is judged', async () => {
  const gate =
    'test -f built || cp a.txt built; echo "<testsuite><testcase name=\\"a\\"/></testsuite>" > "$QGATE_REPORT"; ! grep bug built';
  const project = createMergingProject(
    { gates: { test: gate } },
    { 'a.txt': 'one\n', '.gitignore': 'built\n' },
  );
  project.green('work', 'echo bug > a.txt');
  expect((await project.merge(['work'])).outcomes).toEqual(['block']);
});

test('a conflict that a person has settled on the branch stays settled', async () => {
  const project = createMergingProject({ gates: { test: 'true' } });
  project.sh('git commit -q --allow-empty -m second');
  project.green('work', 'echo theirs > a.txt');
  project.sh(`echo ours > a.txt; git commit -qa --amend -m amended
    git checkout -q work; git merge -q main || echo both > a.txt; git commit -qam settled; git checkout -q main`);
  expect([(await project.merge(['--all'])).outcomes, project.read('a.txt')]).toEqual([['pass'], 'both\n']);
});
