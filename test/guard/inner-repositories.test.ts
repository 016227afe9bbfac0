import { expect, test } from 'vitest';
import { deleteAttempts, findAttempt, listAttempts } from '../../src/guard/attempts/attempts.ts';
import { restoreAttempt } from '../../src/guard/attempts/restore-attempt.ts';
import { beginGuard } from '../../src/guard/guard.ts';
import { recover } from '../../src/guard/recover.ts';
import { createRepository, openRepository } from '../support/repository.ts';
import { attemptChanges, rollBackScript, stateOf } from './state.ts';

const COMMIT = 'git -c user.name=A -c user.email=a@example.com commit -q';

function withSubmodule() {
  const repository = createRepository();
  repository.sh(
    `git -c protocol.file.allow=always submodule -q add ${createRepository().path} sub; ${COMMIT} -m sub`,
  );
  return { repository, submodule: openRepository(`${repository.path}/sub`) };
}

test('a new repository is moved whole, comes back with its attempt, and is pruned with it', () => {
  const repository = createRepository();
  const script = `git init -q deep/inner; cd deep/inner; echo x > x; git add x; ${COMMIT} -m inner; echo y > y`;
  const { notes } = rollBackScript(repository, script);
  const shelf = `${repository.path}/.git/qgate/kept`;
  expect(notes).toEqual([`"deep/inner" was moved to "${shelf}/run/repositories/deep/inner".`]);

  expect(restoreAttempt(repository.path, findAttempt(repository.path)).files).toEqual(['deep/inner']);
  expect(repository.sh('cd deep/inner; git log --format=%s; cat y')).toBe('inner\ny');

  repository.sh('rm -rf deep');
  rollBackScript(repository, 'git init -q empty', { id: 'second' });
  deleteAttempts(repository.path, listAttempts(repository.path));
  expect(repository.sh(`ls ${shelf}`)).toBe('');
});

test("from a folder that holds the person's files, only the .git is taken", () => {
  const repository = createRepository({ 'lib/a': '', '.gitignore': '*.log', 'logs/old.log': 'mine' });
  rollBackScript(repository, 'git init -q lib; git init -q logs; touch logs/new');
  expect(attemptChanges(repository)).toBe('A logs/new');
});

test('a repository may take the place of a file', () => {
  const repository = createRepository();
  rollBackScript(repository, 'rm a.txt; git init -q a.txt; touch a.txt/x');
  expect(repository.sh('ls .git/qgate/kept/run/files/a.txt')).toBe('x');
});

test("the person's own untracked repository stays", () => {
  const repository = createRepository();
  repository.sh('git init -q mine; touch mine/x');
  expect(rollBackScript(repository, 'true', { allowDirty: true }).attempt).toBe(null);
});

test.each([
  ['dirties', 'cd sub; git checkout -q --orphan none; echo x > a.txt; touch new', 'M a.txt\nA new'],
  ['commits in', `cd sub; echo x > a.txt; ${COMMIT} -am x; cd ..; ${COMMIT} -am bump`, 'M a.txt'],
  ['removes', 'git rm -q sub', 'D a.txt'],
  ['moves', 'git mv sub moved', 'D a.txt'],
])('the agent %s a submodule', (_, script, changes) => {
  const { repository, submodule } = withSubmodule();
  const before = stateOf(submodule);
  const { attempt, notes } = rollBackScript(repository, script);
  expect(stateOf(submodule)).toEqual(before);
  expect(attempt?.id).toBe('run');
  expect(notes).toContain('The work in the submodule "sub" is kept there, as its own attempt run.');
  expect(attemptChanges(submodule)).toBe(changes);
});

test.each([
  ['sub', 'echo x > sub/a.txt'],
  ['inner', 'git init -q inner'],
  ['a.txt', `rm a.txt; git init -q a.txt; cd a.txt; ${COMMIT} --allow-empty -m x`],
])('work in %s is a change that cannot be committed', async (path, script) => {
  const repository = path === 'sub' ? withSubmodule().repository : createRepository();
  const guard = beginGuard({ repo: repository.path });
  expect(guard.snapshot()).toBe(guard.startTree);
  repository.sh(script);
  expect(guard.changes(guard.startTree, guard.snapshot()).map((change) => change.path)).toEqual([
    path === 'sub' ? 'sub/a.txt' : path,
  ]);
  expect(await guard.commit({ message: 'x' })).toEqual({
    kind: 'rejected',
    reason: `a commit cannot hold the work in a nested repository, or in a submodule that is dirty or has lost its .git: "${path}"`,
    output: '',
  });
  guard.release();
});

test('a submodule that is clean at a new commit is committed', async () => {
  const { repository, submodule } = withSubmodule();
  submodule.sh('git branch side');
  const guard = beginGuard({ repo: repository.path });
  submodule.sh(`echo x > a.txt; ${COMMIT} -am x; git branch -D side`);
  await guard.commit({ message: 'bump' });
  guard.release();
  expect(repository.git('rev-parse', 'HEAD:sub')).toBe(submodule.head());
  expect(submodule.git('log', '--format=%s', 'side..main')).toBe('x');
  expect(repository.status()).toBe('');
});

test("green work gives back the person's branch, stash and index in a submodule, and keeps their edits", () => {
  const { repository, submodule } = withSubmodule();
  submodule.sh(`
    git config user.name A; git config user.email a@example.com
    git branch side; echo old > a.txt; git stash -q; echo mine > a.txt; git add a.txt`);
  const held = () => submodule.sh('git branch; git stash list; git show :a.txt');
  const before = held();
  const guard = beginGuard({ repo: repository.path, id: 'run', allowDirty: true });
  submodule.sh('git branch -D side; git stash clear; git reset -q --hard');
  expect(guard.discardedEdits()).toEqual(['sub/a.txt']);
  repository.sh('mv sub away');
  expect(guard.discardedEdits()).toEqual(['sub/a.txt']);
  repository.sh('mv away sub; echo agent > sub/a.txt');
  expect(guard.discardedEdits()).toEqual([]);

  expect(guard.keepUncommitted()).toEqual([
    'In "sub": The run changed "a.txt", which you had edited. Your version: git show refs/qgate/kept/run/before',
  ]);
  guard.release();
  expect(held()).toBe(before);
  expect(submodule.git('show', 'refs/qgate/kept/run/before:a.txt')).toBe('mine');
  expect(submodule.read('a.txt')).toBe('agent\n');
});

test('work in a submodule that was not checked out is not committed, and is moved aside', async () => {
  const { repository } = withSubmodule();
  repository.sh('git submodule -q deinit sub');
  const before = stateOf(repository);
  const guard = beginGuard({ repo: repository.path, id: 'run' });
  const changed = () => guard.changes(guard.startTree, guard.snapshot()).map(({ path }) => path);
  repository.sh('echo x > sub/new');
  expect(changed()).toEqual(['sub']);
  repository.sh('rm sub/new; git -c protocol.file.allow=always submodule -q update --init');
  expect(changed()).toEqual([]);
  repository.sh('echo x > sub/a.txt; echo x > a.txt');
  expect(await guard.commit({ message: 'x' })).toMatchObject({ reason: expect.stringMatching(/: "sub"$/) });

  guard.rollBack({ reason: 'red' });
  expect(stateOf(repository)).toEqual(before);
  rollBackScript(repository, 'git rm -q sub', { id: 'second' });
  restoreAttempt(repository.path, findAttempt(repository.path, 'run'));
  expect(repository.git('-C', 'sub', 'status', '--porcelain')).toBe(' M a.txt');
});

test('a rollback that fails keeps everything, and recover finishes it', () => {
  const { repository } = withSubmodule();
  const before = stateOf(repository);
  const guard = beginGuard({ repo: repository.path, id: 'run' });
  repository.sh('echo x > a.txt; rm -r sub; mv .git/modules .git/away');
  expect(() => guard.rollBack({ reason: 'red' })).toThrow(
    expect.objectContaining({
      code: 'ROLLBACK_FAIL',
      message: expect.stringMatching(/"sub" is gone.*qgate recover.*delete \S+journal\.json/s),
    }),
  );
  guard.release();

  repository.sh('mv .git/away .git/modules; echo later > later.txt');
  expect(recover(repository.path)).toMatchObject({
    kind: 'rolled-back',
    attempt: { id: 'run', reason: 'red' },
  });
  expect(stateOf(repository)).toEqual(before);
  expect(attemptChanges(repository)).toBe('M a.txt\nD sub');
  expect(attemptChanges(repository, 'run.2')).toContain('A later.txt');
});
