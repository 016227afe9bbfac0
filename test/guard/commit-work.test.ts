import { expect, test } from 'vitest';
import { beginGuard } from '../../src/guard/guard.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createRepository, type Repository } from '../support/repository.ts';
import { attemptChanges, rollBackScript, stateOf } from './state.ts';

async function commitScript(repository: Repository, script: string) {
  const guard = beginGuard({ repo: repository.path });
  repository.sh(script);
  const result = await guard.commit({ message: '#1 green' });
  guard.release();
  return result;
}

function addHook(repository: Repository, name: string, script: string) {
  repository.write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  repository.sh(`chmod +x .git/hooks/${name}`);
}

const WORK = 'echo agent > a.txt';

test.each([
  ['only edits', WORK, '#1 green\nstart'],
  ['commits all of it', `${WORK}; git commit -qam own`, 'own\nstart'],
  ['commits part of it', `echo half > a.txt; git commit -qam own; ${WORK}`, '#1 green\nown\nstart'],
  ['amends', `${WORK}; git commit -qa --amend -m amended`, '#1 green\nstart'],
  ['commits on another branch', `git checkout -q other; ${WORK}; git commit -qam own`, '#1 green\nstart'],
  ['detaches', `git checkout -q --detach; ${WORK}; git commit -qam own`, '#1 green\nstart'],
  [
    'leaves a merge open',
    `git merge -q --no-ff --no-commit other; ${WORK}; touch .git/index.lock`,
    '#1 green\nstart',
  ],
  ['commits an ignored file', `${WORK}; git add -f .env; git commit -qam leak`, '#1 green\nstart'],
  ['drops a stash and a branch', `git stash drop -q; git branch -qD other; ${WORK}`, '#1 green\nstart'],
  ['puts a branch in the way of one', `git branch -qm other other/one; ${WORK}`, '#1 green\nstart'],
])('green work lands where the run began when the agent %s', async (_, script, subjects) => {
  const repository = createRepository({ 'a.txt': 'one\n', '.gitignore': '.env\n', '.env': 'secret' });
  repository.sh(
    'git branch other $(git commit-tree -p HEAD -m other HEAD:); echo mine > a.txt; git stash -q',
  );
  const theirs = () => repository.sh('git rev-parse other; git stash list; cat .env');
  const before = theirs();

  expect(await commitScript(repository, script)).toMatchObject({ kind: 'committed', sha: repository.head() });
  expect(repository.git('log', '--format=%s')).toBe(subjects);
  expect(repository.sh('git ls-tree --name-only HEAD; git show HEAD:a.txt')).toBe('.gitignore\na.txt\nagent');
  expect(repository.git('status')).toBe('On branch main\nnothing to commit, working tree clean');
  expect(theirs()).toBe(before);
});

test('from a detached start with no identity, it commits as qgate', async () => {
  const repository = createRepository();
  repository.sh(
    'git checkout -q --detach; git config --remove-section user; git config user.useConfigOnly true',
  );
  await commitScript(repository, `git checkout -q main; ${WORK}`);
  expect(repository.git('log', '--format=%an%d')).toBe('qgate (HEAD)\nTest (main)');
});

test('what was ignored at the start, or is now, stays out', async () => {
  const repository = createRepository({ '.gitignore': '.env\n', '.env': 'secret', built: '', kept: '' });
  await commitScript(
    repository,
    'printf "dist\\nbuilt\\nkept\\nforced\\n" >> .gitignore; touch dist forced; git add -f forced .env; git rm -q --cached built',
  );
  expect(repository.git('ls-tree', '--name-only', 'HEAD')).toBe('.gitignore\nforced\nkept');
});

test.each([
  ['leaves', ':'],
  ['commits', 'git add -A; git commit -qm own'],
])('a link in the place of an ignored folder stays out when the agent %s it', async (_, script) => {
  const rules = { '.gitignore': 'node_modules/\nbuild/\n', 'web/.gitignore': '/dist/*\n' };
  const repository = createRepository({ 'a.txt': '', ...rules });
  const start = repository.head();
  const links = `ln -s ${temporaryFolder()} node_modules; ln -s /nowhere web/dist; ln -s a.txt build; ln -s web site`;
  expect(await commitScript(repository, `${links}; ${script}`)).toMatchObject({
    kind: 'committed',
    notes: expect.arrayContaining([expect.stringMatching(/a link .*: "node_modules", "web\/dist"\.$/)]),
  });
  expect(repository.git('log', '--format=', '--name-only', `${start}..`)).toBe('build\nsite');

  // The links that were left neither stop the next run, nor go with its rollback.
  rollBackScript(repository, `${WORK}; ln -s .. web/node_modules`);
  expect(attemptChanges(repository)).toBe('M a.txt\nA web/node_modules');
});

test('a change of line ends alone does not leave the tree dirty', async () => {
  const repository = createRepository();
  repository.git('config', 'core.autocrlf', 'true');
  await commitScript(repository, 'printf "one\\r\\n" > a.txt; touch new');
  expect(repository.status()).toBe('');
});

test('hidden edits stay hidden, and work that is mixed with them is rejected', async () => {
  const repository = createRepository({ 'a.txt': '', local: 'shared\n' });
  repository.sh('git update-index --skip-worktree local a.txt; echo mine > local');
  await commitScript(repository, WORK);
  expect(repository.sh('git show HEAD:a.txt HEAD:local; cat local; git ls-files -v')).toBe(
    'agent\nshared\nmine\nS a.txt\nS local',
  );
  expect(await commitScript(repository, 'echo agent >> local')).toMatchObject({
    kind: 'rejected',
    reason: expect.stringContaining('"local" is mixed with edits'),
  });
});

test('a hook that rejects can be satisfied, and the commit still rolled back', async () => {
  const repository = createRepository();
  addHook(repository, 'pre-commit', 'test -e fixed || { echo not fixed; exit 1; }');
  const before = stateOf(repository);
  const guard = beginGuard({ repo: repository.path, id: 'run' });
  repository.sh(WORK);
  expect(await guard.commit({ message: 'x' })).toEqual({
    kind: 'rejected',
    reason: 'git commit exited with code 1',
    output: 'not fixed\n',
  });
  repository.sh('touch fixed');
  expect(await guard.commit({ message: 'x' })).toEqual({
    kind: 'committed',
    sha: repository.head(),
    notes: [],
  });
  guard.rollBack({ reason: 'red' });
  expect(stateOf(repository)).toEqual(before);
  expect(attemptChanges(repository)).toBe('M a.txt\nA fixed');
});

test('what a hook rewrites is not committed unchecked', async () => {
  const repository = createRepository();
  addHook(repository, 'pre-commit', 'echo formatted > a.txt; git add a.txt');
  const guard = beginGuard({ repo: repository.path });
  repository.sh(WORK);
  expect(await guard.commit({ message: 'x' })).toMatchObject({ kind: 'rejected', hookChangedFiles: true });
  expect(repository.head()).toBe(guard.baseline);
  expect(await guard.commit({ message: 'x' })).toMatchObject({ kind: 'committed' });
  expect(repository.git('show', 'HEAD:a.txt')).toBe('formatted');
  guard.release();
});

test('a snapshot changes nothing, and litter can be discarded', () => {
  const repository = createRepository({ 'a.txt': '', gone: '' });
  repository.sh('touch mine');
  const guard = beginGuard({ repo: repository.path, allowDirty: true });
  repository.sh(`${WORK}; rm gone; touch é litter`);
  guard.setAsideAdded(['litter', 'mine', 'a.txt']);
  const before = stateOf(repository);
  expect(guard.changes(guard.startTree, guard.snapshot())).toEqual([
    { path: 'a.txt', kind: 'modified' },
    { path: 'gone', kind: 'deleted' },
    { path: 'é', kind: 'added' },
  ]);
  expect(stateOf(repository)).toEqual(before);
  guard.release();
});

test('a file that is set aside overwrites nothing, and is not written through a link', () => {
  const repository = createRepository();
  const outside = temporaryFolder();
  const scripts = [
    `echo first > notes; echo first > out; ln -s ${outside} link`,
    'echo second > notes; mkdir out link; echo second | tee out/x link/x',
    'echo second > notes',
  ];
  const moved = scripts.map((script) => {
    const guard = beginGuard({ repo: repository.path });
    repository.sh(script);
    const { paths } = guard.setAsideAdded(['notes', 'out', 'out/x', 'link', 'link/x']);
    guard.rollBack({ reason: 'red' });
    return paths;
  });
  expect(repository.sh(`cd .git/qgate/litter; grep -r . . ${outside} | LC_ALL=C sort`).split('\n')).toEqual([
    './link.~2~/x:second',
    './notes.~2~:second',
    './notes:first',
    './out.~2~/x:second',
    './out:first',
  ]);
  expect(moved.slice(1)).toEqual([['link.~2~/x', 'notes.~2~', 'out.~2~/x'], ['notes.~2~']]);
});
