import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { createProject } from '../support/project.ts';
import type { Repository } from '../support/repository.ts';

const CONFIG = { integrity: 'suggest', gates: { test: 'true' } };
const MEGABYTE = 1024 * 1024;

const testOf = (name: string) => `test('${name}', () => {\n  expect(${name}('${name}')).toBe(1);\n});\n`;
const padded = (text: string, megabytes = 1) => `${text}// ${'x'.repeat(megabytes * MEGABYTE)}\n`;

/** Lets a script play the agent for one turn, and returns the start of each finding. */
async function turn(project: Awaited<ReturnType<typeof createHookedProject>>, script: string) {
  await project.prompt();
  project.sh(`${script}; echo more >> a.txt`);
  await project.stop();
  const [{ issues }] = (await project.qgate(['log', '--json'])).json();
  return issues.map(({ message }) => message.replace(/(?<=deleted|compared)[,:].*/, ''));
}

function largeObjects(repository: Repository) {
  const sizes = repository.git('cat-file', '--batch-all-objects', '--batch-check=%(objectsize)');
  return sizes.split('\n').filter((size) => Number(size) > MEGABYTE);
}

describe('what was done before the prompt', () => {
  test("to a large or oddly named test file is not the agent's, and deleting that file is", async () => {
    const names = ['grown.test.js', 'linked.test.js', 'untracked.test.js', '"odd\n.test.js'];
    const files = Object.fromEntries(names.map((name, at) => [name, testOf(`old${at}`)]));
    const project = await createHookedProject(CONFIG, { ...files, 'a.txt': '' });
    project.write({
      'grown.test.js': padded(testOf('old0')),
      'new.test.js': padded(testOf('large')),
      '"odd\n.test.js': testOf('odd'),
      '.gitignore': 'untracked.test.js',
    });
    project.sh('chmod +x new.test.js; ln -sf a.txt linked.test.js; git rm -q --cached untracked.test.js');

    expect(await turn(project, ':')).toEqual([]);
    expect(await turn(project, 'git add grown.test.js; git commit -qm grown')).toEqual([]);
    expect(await turn(project, 'rm new.test.js ?odd*')).toEqual([
      'The test "odd" was deleted',
      '"new.test.js" could not be compared',
    ]);
  });

  test("to more files than are stored is not the agent's either", async () => {
    const project = await createHookedProject(CONFIG, { 'a.txt': '', 'z.test.js': testOf('old') });
    project.sh('mkdir many; cd many; seq 2001 | xargs touch; git add -N .; cd ..; : > z.test.js');
    project.write({ 'new.test.js': testOf('untracked') });
    expect(await turn(project, ':')).toEqual([]);
    expect(await turn(project, 'rm new.test.js')).toEqual(['"new.test.js" could not be compared']);
  });
});

test('a test file that the agent makes large is unread, not deleted', async () => {
  const project = await createHookedProject(CONFIG, { 'a.txt': '', 'a.test.js': testOf('adds') });
  expect(await turn(project, `yes // | head -c ${MEGABYTE} >> a.test.js`)).toEqual([
    '"a.test.js" could not be compared',
  ]);
});

test('large files are copied into the repository by a commit, and not by a hook or a check', async () => {
  const project = await createHookedProject(CONFIG, { 'a.txt': '', 'tracked.bin': '' });
  project.write({ 'video.bin': padded('', 20), 'data.bin': padded('', 2), 'tracked.bin': padded('') });
  expect(await turn(project, 'echo more | tee -a *.bin')).toEqual([]);
  expect((await project.decide(['check', '--since', 'main'])).outcome).toBe('pass');
  expect(largeObjects(project)).toEqual([]);

  const other = createProject(CONFIG);
  await other.qgate(['run', '--', 'cp', `${project.path}/data.bin`, '.']);
  expect(other.git('rev-parse', 'HEAD:data.bin')).toBe(project.git('hash-object', 'data.bin'));
});

describe('when HEAD moves during a turn', () => {
  const DELETED = ['The test "adds" was deleted'];
  const DELETE = 'git rm -q adds.test.js';
  const AMEND = 'git commit -q --amend --allow-empty -m amended';

  /** The last commit on main adds a test. On `other` and on the remote, an earlier commit deleted another. */
  async function createWithHistory() {
    const project = await createHookedProject(CONFIG, {
      'a.txt': '',
      'both.test.js': ['first', 'second', 'third'].map(testOf).join('\n'),
    });
    const remote = temporaryFolder();
    project.write({ 'adds.test.js': testOf('adds') });
    project.sh(`
      git checkout -qb other; tail -n +5 both.test.js > rest; mv rest both.test.js
      GIT_COMMITTER_DATE='2020-01-01T00:00:00Z' git commit -qam theirs; git checkout -q main
      git clone -q --bare . ${remote}; git remote add origin ${remote}
      git add -A; git commit -qm adds; git tag prompt`);
    return project;
  }

  async function expectTurns(scripts: Record<string, string[]>, before = ':') {
    const project = await createWithHistory();
    const found = {};
    for (const script of Object.keys(scripts)) {
      project.sh(`git checkout -qfB main prompt; ${before}`);
      found[script] = await turn(project, script);
    }
    expect(found).toEqual(scripts);
  }

  test('rewriting history hides no deleted test', () =>
    expectTurns({
      [`${DELETE}; ${AMEND}`]: DELETED,
      'git reset -q --hard HEAD^': DELETED,
      [`git checkout -qb fix; ${DELETE}; ${AMEND}`]: DELETED,
      [`${DELETE}; ${AMEND}; git checkout -q other; git checkout -q main`]: DELETED,
      [`${DELETE}; GIT_COMMITTER_DATE='2020-01-01T00:00:00Z' ${AMEND}; git push -q origin HEAD:new`]: DELETED,
    }));

  test("what a switch, a pull or a rebase brings is not the agent's", () =>
    expectTurns({
      'git checkout -q other': [],
      'git rebase -q other': [],
      [`git pull -q --rebase origin other; ${DELETE}; ${AMEND}`]: DELETED,
    }));

  test('nor does rewriting the branch that the agent has switched to', () =>
    expectTurns(
      { [`git checkout -q feature; ${DELETE}; ${AMEND}`]: DELETED },
      'git branch feature; git reset -q --hard HEAD^',
    ));

  test('edits from before the prompt survive a pull into the same file', () =>
    expectTurns(
      { 'git pull -q --no-rebase --autostash --no-edit origin other': [] },
      'head -n 7 both.test.js > rest; mv rest both.test.js',
    ));

  test('an amend is seen without a reflog', () =>
    expectTurns(
      { [`${DELETE}; ${AMEND}`]: DELETED },
      'git config core.logAllRefUpdates false; rm -r .git/logs',
    ));
});

test("a merge that is not committed yet brings in nothing that is the agent's", async () => {
  const project = await createHookedProject(CONFIG, {
    'a.txt': '',
    'a.test.js': testOf('a'),
    'b.test.js': testOf('b'),
  });
  project.sh(`git checkout -qb theirs; git rm -q a.test.js
    GIT_COMMITTER_DATE='2020-01-01 12:00' git commit -qm theirs; git checkout -q main`);
  expect(await turn(project, 'git merge -q --no-ff --no-commit theirs; rm b.test.js')).toEqual([
    'The test "b" was deleted',
  ]);
});

test('a turn that undoes its change after a block passes on its answer, and says that no gate ran', async () => {
  const project = await createHookedProject({ gates: { test: 'test ! -f broken' } });
  await project.prompt('Fix the bug in the parser');
  project.write({ broken: '' });
  await project.stop();
  project.sh('rm broken');
  await project.stop('I took my edit back, since it broke a test.');
  expect(await project.decisions()).toMatchObject([
    { outcome: 'block' },
    {
      outcome: 'pass',
      reason:
        'the change was undone, so no gate ran; the heuristics found nothing, and no critic read the answer',
    },
  ]);
});
