import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { treeOfFiles } from '../../../src/git/save-snapshot.ts';
import { Worktree } from '../../../src/git/worktree.ts';
import { findAttempt } from '../../../src/guard/attempts/attempts.ts';
import { restoreAttempt } from '../../../src/guard/attempts/restore-attempt.ts';
import { beginGuard } from '../../../src/guard/guard.ts';
import { attemptChanges, keptCommits, rollBackScript } from '../../guard/state.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { createRepository, openRepository, type Repository } from '../../support/repository.ts';

const FILES = { 'a.txt': 'one\n', 'lib/b.txt': 'b\n', 'far/c.txt': 'c\n' };
const WORK = 'echo agent > a.txt; git commit -qam own; rm lib/b.txt; echo new > lib/new.txt; git add -A';
const CHANGES = 'M a.txt\nD lib/b.txt\nA lib/new.txt';

const hasReftables = `${spawnSync('git', ['init', '-h']).stdout}`.includes('ref-format');
const hasLfs = spawnSync('git', ['lfs', 'version']).status === 0;

function createWith(initFlags: string) {
  const repository = openRepository(temporaryFolder(FILES));
  repository.sh(`
    git init -q -b main --template= ${initFlags}
    git config user.name Test; git config user.email test@example.com
    git add -A; git commit -qm start`);
  return repository;
}

/** A change is rolled back, restored under a second guard, and committed. */
async function expectRoundTrip(repository: Repository) {
  rollBackScript(repository, WORK);
  expect(attemptChanges(repository)).toBe(CHANGES);
  const guard = beginGuard({ repo: repository.path });
  restoreAttempt(repository.path, findAttempt(repository.path));
  expect((await guard.commit({ message: 'green' })).kind).toBe('committed');
  guard.release();
  const committed = repository.git('diff-tree', '-r', '--name-status', 'HEAD^', 'HEAD');
  expect([committed.replaceAll('\t', ' '), repository.status()]).toEqual([CHANGES, '']);
}

test.each([
  'core.fileMode false',
  'core.ignoreCase true',
  'core.symlinks false',
  'core.untrackedCache true',
  'feature.manyFiles true',
  'core.logAllRefUpdates false',
  'core.abbrev 4',
  'color.ui always',
  'diff.renames copies',
  'diff.external false',
  'status.branch true',
  'merge.conflictStyle diff3',
])('with %s', async (setting) => {
  const repository = createRepository(FILES);
  repository.sh(`git config ${setting}; git status`);
  await expectRoundTrip(repository);
});

test('with SHA-256', () => expectRoundTrip(createWith('--object-format=sha256')));

test('with a sparse index', async () => {
  const repository = createRepository(FILES);
  repository.sh('git config index.sparse true; git sparse-checkout init --cone; git sparse-checkout set lib');
  await expectRoundTrip(repository);
  expect(repository.has('far')).toBe(false);
});

test('with a split index whose shared half expires', async () => {
  const repository = createRepository(FILES);
  repository.sh(`
    git config core.splitIndex true; git config splitIndex.sharedIndexExpire now
    git config splitIndex.maxPercentChange 0; git update-index --split-index`);
  await expectRoundTrip(repository);
});

test('with a file monitor that reports nothing', () => {
  const repository = createRepository(FILES);
  repository.sh(`
    printf '#!/bin/sh\\nprintf "token\\\\\\\\0"\\n' > .git/monitor; chmod +x .git/monitor
    git config core.fsmonitor .git/monitor; git status; git status`);
  rollBackScript(repository, 'echo agent > a.txt');
  expect(attemptChanges(repository)).toBe('M a.txt');
});

test('a sparse, partial clone downloads nothing', async () => {
  const origin = createRepository(FILES);
  origin.sh('git config uploadpack.allowFilter true; git config uploadpack.allowAnySHA1InWant true');
  const clone = openRepository(temporaryFolder());
  clone.sh(`
    git clone -q --filter=blob:none --sparse file://${origin.path} .
    git sparse-checkout init --cone; git sparse-checkout set lib
    git config user.name Test; git config user.email test@example.com`);
  const missing = () => clone.sh('git rev-list --objects --missing=print origin/main | grep "^?" || true');
  expect(missing()).toBe(`?${origin.git('rev-parse', 'HEAD:far/c.txt')}`);
  rollBackScript(clone, 'echo agent > a.txt');
  expect(missing()).toBe(`?${origin.git('rev-parse', 'HEAD:far/c.txt')}`);
});

test('GIT_CONFIG does not hide the personal ignore rules', () => {
  const repository = createRepository(FILES);
  repository.sh('echo .env > .git/mine; git config core.excludesFile .git/mine; echo secret > .env');
  process.env.GIT_CONFIG = '/dev/null';
  rollBackScript(repository, 'echo agent > a.txt');
  expect(attemptChanges(repository)).toBe('M a.txt');
});

test('a new commit in a submodule with ignore = all is committed', async () => {
  const repository = createRepository(FILES);
  repository.sh(`
    git -c protocol.file.allow=always submodule add -q ${createRepository().path} sub
    git config -f .gitmodules submodule.sub.ignore all; git commit -qam sub`);
  const guard = beginGuard({ repo: repository.path });
  repository.sh('git -C sub -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m x');
  expect(treeOfFiles(Worktree.open(repository.path))).toBe(guard.snapshot());
  await guard.commit({ message: 'bump' });
  guard.release();
  expect(repository.git('rev-parse', 'HEAD:sub')).toBe(repository.git('-C', 'sub', 'rev-parse', 'HEAD'));
});

test.runIf(hasLfs)('with Git LFS', async () => {
  const repository = createRepository(FILES);
  repository.sh(`
    git lfs install --local --skip-repo; git lfs track '*.txt'
    git add --renormalize .; git add -A; git commit -qm lfs`);
  await expectRoundTrip(repository);
  expect(repository.read('a.txt')).toBe('agent\n');
});

describe.runIf(hasReftables)('with a reftable', () => {
  function withConflict() {
    const repository = createWith('--ref-format=reftable');
    repository.sh(`
      git checkout -qb other; echo other > a.txt; git commit -qam other
      git checkout -q main; echo main > a.txt; git commit -qam main`);
    return repository;
  }

  test('a change makes the round trip', () => expectRoundTrip(withConflict()));

  test.each([
    '! git cherry-pick other',
    'git revert -n HEAD',
    '! git rebase other',
    'git commit -q --allow-empty -m x; git bisect start HEAD HEAD~2',
  ])('%s is forgotten', (script) => {
    const repository = withConflict();
    rollBackScript(repository, script);
    const refs = repository.git('for-each-ref', '--include-root-refs', '--format=%(refname)');
    expect(refs).not.toMatch(/PICK|REVERT|REBASE|MERGE|bisect/i);
  });

  test("a merge's autostash is kept", () => {
    const repository = withConflict();
    rollBackScript(repository, 'echo x > lib/b.txt; ! git merge --autostash other');
    expect(keptCommits(repository)).toContain('On main: autostash');
  });

  test('an open cherry-pick is refused', () => {
    const repository = withConflict();
    repository.sh('! git cherry-pick other; git add -A');
    expect(() => beginGuard({ repo: repository.path, allowDirty: true })).toThrow(
      'cherry-pick is in progress',
    );
  });
});
