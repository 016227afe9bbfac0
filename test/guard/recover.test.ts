import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listAttempts } from '../../src/guard/attempts/attempts.ts';
import { beginGuard } from '../../src/guard/guard.ts';
import { recover } from '../../src/guard/recover.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createRepository, openRepository, type Repository } from '../support/repository.ts';
import { startGuarded, startProgram } from './program.ts';
import { attemptChanges, keptCommits, stateOf } from './state.ts';

/** Makes a guard of this process look like one from before a reboot, whose process id is in use again. */
function outlive(repository: Repository) {
  repository.sh(`cd .git/qgate/lock; mv * ${process.pid}_earlier_x`);
}

/** An environment in which a program dies once it has run the nth git command that ends in this pattern. */
function killedAfterGit(pattern: string, nth: number) {
  const shims = temporaryFolder({
    git: `#!/bin/sh
      PATH=\${PATH#*:}; git "$@"; status=$?
      case "$*" in *${pattern}) echo >> "$0.count"; [ $(wc -l < "$0.count") -eq ${nth} ] && kill -9 $PPID;; esac
      exit $status`,
  });
  chmodSync(`${shims}/git`, 0o755);
  return { PATH: `${shims}:${process.env.PATH}` };
}

test('a live run keeps others out; a killed one is recovered, even after a move', async () => {
  const repository = createRepository();
  const before = stateOf(repository);
  const { child, exited } = await startGuarded(repository, 'echo two > a.txt');
  for (const intrude of [() => recover(repository.path), () => beginGuard({ repo: repository.path })]) {
    expect(intrude).toThrow(`Another run (process ${child.pid}) is guarding ${repository.path}.`);
  }
  child.kill('SIGKILL');
  await exited;

  const moved = openRepository(`${temporaryFolder()}/moved`);
  repository.sh(`echo later > later.txt; mv "$PWD" ${moved.path}`);
  expect(() => beginGuard({ repo: moved.path, allowDirty: true })).toThrow('Run `qgate recover`');
  const recovery = recover(moved.path);
  expect(recovery).toMatchObject({ kind: 'rolled-back', attempt: { reason: 'the run was interrupted' } });
  expect(stateOf(moved)).toEqual(before);
  expect(attemptChanges(moved, listAttempts(moved.path)[0]?.id)).toBe('M a.txt\nA later.txt');
  expect(recover(moved.path)).toEqual({ kind: 'nothing' });
});

test('a dead run that changed nothing is taken over', () => {
  const repository = createRepository();
  beginGuard({ repo: repository.path });
  outlive(repository);
  beginGuard({ repo: repository.path }).release();
  expect(repository.sh('git for-each-ref refs/qgate; find .git/qgate -type f')).toBe('');
});

test("only the run's own green commit counts as committed", async () => {
  const repository = createRepository();
  const green = beginGuard({ repo: repository.path, id: 'green', task: 'task' });
  repository.sh('echo two > a.txt');
  await green.commit({ message: 'green' });
  const sha = repository.head();
  outlive(repository);
  repository.sh('git commit -q --allow-empty -m later');
  expect(recover(repository.path)).toEqual({ kind: 'committed', id: 'green', task: 'task', sha });

  beginGuard({ repo: repository.path });
  repository.sh('echo three > a.txt; git commit -qam unchecked');
  outlive(repository);
  expect(recover(repository.path).kind).toBe('rolled-back');
  expect(repository.git('log', '-1', '--format=%s')).toBe('later');
});

test.each([
  ['update-ref*', 3],
  ['cat-file*--batch', 1],
  ['stash*drop*', 1],
  ['--refresh', 1],
])('a rollback that is killed after git %s loses nothing', async (pattern, nth) => {
  const repository = createRepository({ 'a.txt': 'one\n', 'b.txt': '' });
  repository.sh('echo mine > b.txt; git stash -q');
  const before = stateOf(repository);
  const agent =
    'git checkout -qb x; echo 2 > a.txt; git commit -qam own; git stash pop; git stash -m again; touch new';
  const { exited } = startProgram(
    repository,
    `qgate.withSelfModGuard(() => {
      require('child_process').execSync('PATH=\${PATH#*:}; ${agent}');
      return { verdict: 'rolled-back' };
    })`,
    killedAfterGit(pattern, nth),
  );
  expect(await exited).toEqual([null, 'SIGKILL']);

  recover(repository.path);
  expect(stateOf(repository)).toEqual(before);
  expect(listAttempts(repository.path).map(({ id }) => attemptChanges(repository, id))).toEqual([
    'M a.txt\nA new',
  ]);
  expect(keptCommits(repository)).toEqual(expect.arrayContaining(['On x: again', 'own']));
});

test.each([
  ['begins', 2, (repo: string) => expect(recover(repo)).toEqual({ kind: 'nothing' })],
  ['ends', 3, (repo: string) => beginGuard({ repo }).release()],
])('the checkpoint of a run that is killed as it %s is cleared', async (_, nth, next) => {
  const repository = createRepository();
  repository.sh('git clone -q . sub; git add sub; git commit -qm sub');
  const left = () =>
    repository.sh('for r in . sub; do git -C $r for-each-ref refs/qgate; ls $r/.git/qgate/runs; done');
  const program = 'qgate.withSelfModGuard(() => {})';
  await startProgram(repository, program, killedAfterGit('update-ref*', nth)).exited;
  expect(left()).toContain('refs/qgate/checkpoints/');
  next(repository.path);
  expect(left()).toBe('');
});

test('a checkpoint whose journal was lost stays, since it may hold the only copy of an edit', () => {
  const repository = createRepository();
  repository.sh('echo mine > a.txt');
  beginGuard({ repo: repository.path, id: 'run', allowDirty: true });
  outlive(repository);
  repository.sh('echo agent > a.txt; rm .git/qgate/journal.json');
  expect(recover(repository.path)).toEqual({ kind: 'nothing' });
  expect(repository.git('show', 'refs/qgate/checkpoints/run:files/a.txt')).toBe('mine');
});
