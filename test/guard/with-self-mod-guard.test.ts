import { describe, expect, test } from 'vitest';
import { captureBaseline, GuardError, gitCommitAll, withSelfModGuard } from '../../src/index.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createRepository } from '../support/repository.ts';
import { startGuarded, startProgram } from './program.ts';
import { attemptChanges, keptCommits, stateOf } from './state.ts';

const ROLLED_BACK = { verdict: 'rolled-back' };

describe('verdicts', () => {
  test.each([
    [
      { verdict: 'committed', extra: 1 },
      { verdict: 'committed', extra: 1 },
    ],
    [{ verdict: 'skip-commit' }, { verdict: 'skip-commit' }],
    [{ verdict: 'rollback' }, { verdict: 'panic-preserved' }],
    [undefined, { verdict: 'panic-preserved' }],
  ])('%j keeps the tree', async (returned, expected) => {
    const repository = createRepository();
    const result = await withSelfModGuard(
      (context) => {
        expect(context).toEqual({ repo: repository.path, baseline: repository.head() });
        repository.write({ 'a.txt': 'two' });
        return returned;
      },
      { repo: repository.path },
    );
    expect(result).toEqual({ baseline: repository.head(), ...expected });
    expect(repository.read('a.txt')).toBe('two');
  });

  test('an error rolls back and is thrown as it is', async () => {
    const repository = createRepository();
    const error = new Error('boom');
    const listeners = process.listenerCount('SIGINT');
    const change = () => {
      repository.write({ new: '' });
      throw error;
    };
    await expect(withSelfModGuard(change, { repo: repository.path })).rejects.toBe(error);
    expect(repository.status()).toBe('');
    expect(process.listenerCount('SIGINT')).toBe(listeners);
  });

  test('a rollback that fails keeps both errors', async () => {
    const repository = createRepository();
    const cause = new Error('boom');
    const change = () => {
      repository.sh('touch new; touch .git/refs/qgate/attempts');
      throw cause;
    };
    await expect(withSelfModGuard(change, { repo: repository.path })).rejects.toMatchObject({
      code: 'ROLLBACK_FAIL',
      cause,
      rollbackError: expect.any(Error),
    });
    expect(repository.status()).toBe('?? new');
  });
});

describe('options', () => {
  test('requireClean: false keeps old edits, and clean: false new untracked files', async () => {
    const repository = createRepository();
    repository.write({ 'a.txt': 'mine' });
    const change = () => {
      repository.sh('echo agent > a.txt; touch loose staged; git add staged');
      return { ...ROLLED_BACK, reason: 'red' };
    };
    const { attempt } = await withSelfModGuard(change, {
      repo: repository.path,
      requireClean: false,
      clean: false,
    });
    expect(attempt?.reason).toBe('red');
    expect(repository.status()).toBe(' M a.txt\n?? loose');
    expect(repository.read('a.txt')).toBe('mine');
  });

  test('all that differs from an explicit baseline is saved and undone', async () => {
    const repository = createRepository({ 'a.txt': '', 'b.txt': '' });
    const before = stateOf(repository);
    const baseline = captureBaseline(repository.path);
    repository.sh('git mv b.txt c.txt; git commit -qm since; echo edit > a.txt; touch new');
    const result = await withSelfModGuard(() => ROLLED_BACK, { repo: repository.path, baseline });
    expect(stateOf(repository)).toEqual(before);
    expect(attemptChanges(repository, result.attempt?.id)).toBe('M a.txt\nD b.txt\nA c.txt\nA new');
    expect(keptCommits(repository)).toEqual(['since']);
  });
});

describe('refusals', () => {
  const CONFLICT =
    'git checkout -qb x; echo x > a.txt; git commit -qam x; git checkout -q main; echo y > a.txt';
  test.each([
    ['no first commit', 'git checkout -q --orphan new', {}, 'has no commit to roll back to'],
    [
      'a hidden untracked file',
      'git config status.showUntrackedFiles no; touch x',
      {},
      'uncommitted changes: "x"',
    ],
    ['a held index', 'touch .git/index.lock', {}, 'index.lock exists'],
    ['an open merge', `${CONFLICT}; git commit -qam y; ! git merge x`, {}, 'A git merge is in progress'],
    [
      'conflicts',
      `${CONFLICT}; git checkout -qm x`,
      { requireClean: false },
      'unresolved conflicts in "a.txt"',
    ],
    ['an unknown baseline', 'true', { baseline: '0'.repeat(40) }, 'is no commit'],
  ])('%s', async (_, script, options, message) => {
    const repository = createRepository();
    repository.sh(script);
    const run = withSelfModGuard(() => expect.unreachable(), { repo: repository.path, ...options });
    await expect(run).rejects.toMatchObject({
      code: 'GUARD_FAIL',
      message: expect.stringContaining(message),
    });
    expect(repository.sh('git for-each-ref refs/qgate; find .git/qgate -type f')).toBe('');
  });

  test('a second guard in the same process', async () => {
    const options = { repo: createRepository().path };
    const nested = withSelfModGuard(() => withSelfModGuard(() => expect.unreachable(), options), options);
    await expect(nested).rejects.toThrow(`Another run (process ${process.pid})`);
  });

  test('captureBaseline', () => {
    const repository = createRepository();
    repository.write({ new: '' });
    expect(() => captureBaseline(repository.path)).toThrow(GuardError);
    expect(captureBaseline(repository.path, { requireClean: false })).toBe(repository.head());
    expect(() => captureBaseline(temporaryFolder())).toThrow('is not in a git repository');
  });
});

test.each([
  ['SIGINT', '', [null, 'SIGINT']],
  ['SIGTERM', `process.on('SIGTERM', () => process.exit(7))`, [7, null]],
] as const)('%s rolls back, then takes its course %s', async (signal, prelude, ending) => {
  const repository = createRepository();
  const { child, exited } = await startGuarded(repository, 'echo two > a.txt', prelude);
  child.kill(signal);
  expect(await exited).toEqual(ending);
  expect(repository.status()).toBe('');
  expect(repository.sh('git show $(git rev-parse --glob=refs/qgate):a.txt')).toBe('two');
});

test('a signal during synchronous work is not dropped', async () => {
  const repository = createRepository();
  const { exited } = startProgram(
    repository,
    `qgate.withSelfModGuard(() => {
      require('child_process').execSync('touch new; kill ' + process.pid);
      return { verdict: 'skip-commit' };
    })`,
  );
  expect(await exited).toEqual([null, 'SIGTERM']);
  expect(repository.status()).toBe('');
});

test('gitCommitAll commits through the hooks, and not in a dry run', () => {
  const repository = createRepository();
  expect(gitCommitAll(repository.path, 'x')).toEqual({ committed: false, reason: 'nothing to commit' });
  repository.write({
    new: '',
    '.git/hooks/commit-msg': '#!/bin/sh\ngrep -q good "$1" || { echo no; exit 1; }',
  });
  repository.sh('chmod +x .git/hooks/commit-msg');
  process.env.FLOWCAST_DRY_RUN = '1';
  expect(gitCommitAll(repository.path, 'good')).toEqual({ committed: false, dryRun: true });
  process.env.FLOWCAST_DRY_RUN = '0';
  expect(() => gitCommitAll(repository.path, 'bad')).toThrow('git commit failed: no');
  expect(gitCommitAll(repository.path, 'good')).toEqual({ committed: true, sha: repository.head() });
  expect(repository.status()).toBe('');
});
