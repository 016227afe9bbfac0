import { expect, test } from 'vitest';
import { attemptDiff, deleteAttempts, findAttempt, listAttempts } from '../../src/guard/attempts/attempts.ts';
import { restoreAttempt } from '../../src/guard/attempts/restore-attempt.ts';
import { beginGuard } from '../../src/guard/guard.ts';
import { ConfigError } from '../../src/index.ts';
import { createRepository, type Repository } from '../support/repository.ts';
import { stateOf } from './state.ts';

const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n';

function reject(repository: Repository, script: string, id = 'run') {
  const guard = beginGuard({ repo: repository.path, id, task: 'Fix "it"\n\n日本語' });
  repository.sh(script);
  guard.rollBack({ reason: 'test failed' });
  return findAttempt(repository.path, id);
}

test('attempts are listed, found, shown and deleted', () => {
  const repository = createRepository();
  const { path } = repository;
  expect(() => findAttempt(path)).toThrow('This repository has no attempts');
  const older = reject(repository, 'echo two > a.txt; git commit -qam two', 'ab1');
  const newer = reject(repository, 'touch new', 'ab2');

  expect(older).toEqual({
    id: 'ab1',
    ref: 'refs/qgate/attempts/ab1',
    commit: repository.git('rev-parse', 'refs/qgate/attempts/ab1'),
    baseline: repository.head(),
    at: expect.stringMatching(/^\d{4}-.*Z$/),
    task: 'Fix "it"\n\n日本語',
    reason: 'test failed',
  });
  expect(listAttempts(path)).toEqual([newer, older]);
  expect(findAttempt(path)).toEqual(newer);
  expect(() => findAttempt(path, 'ab')).toThrow('"ab" could be any of ab2, ab1.');
  expect(() => findAttempt(path, 'x')).toThrow(ConfigError);
  expect(attemptDiff(path, older)).toContain('@@ -1 +1 @@\n-one\n+two\n');
  expect(attemptDiff(path, older, { stat: true })).toContain('a.txt | 2 +-');

  deleteAttempts(path, [older]);
  expect(repository.git('for-each-ref', '--format=%(refname)', 'refs/qgate')).toBe(newer.ref);
});

test('restore merges with what was committed since, and leaves other edits and the index alone', () => {
  const repository = createRepository({ text: LINES, gone: 'x', other: '', run: 'r', 'folder/x': 'f' });
  const attempt = reject(
    repository,
    'echo 9 >> text; rm -r gone folder; touch folder; chmod +x run; printf "\\0\\1" > binary; ln -s run link',
  );
  repository.write({ text: `0\n${LINES}` });
  repository.sh('git add text; git mv text moved; git commit -qm since; echo mine > other; git add other');

  expect(restoreAttempt(repository.path, attempt)).toEqual({
    files: ['binary', 'folder', 'folder/x', 'gone', 'link', 'moved', 'run'],
    conflicts: [],
    leftOut: [],
  });
  expect(repository.read('moved')).toBe(`0\n${LINES}9\n`);
  expect(repository.read('binary')).toBe('\0\x01');
  expect(repository.status()).toBe(
    ' D folder/x\n D gone\n M moved\nM  other\n M run\n?? binary\n?? folder\n?? link',
  );
});

test('restore marks conflicts', () => {
  const repository = createRepository({ both: 'one\n', deleted: LINES });
  const attempt = reject(repository, 'echo agent > both; echo 9 >> deleted');
  repository.sh('echo person > both; rm deleted; git commit -qam since');
  expect(restoreAttempt(repository.path, attempt).conflicts).toEqual(['both', 'deleted']);
  expect(repository.read('both')).toBe('<<<<<<< HEAD\nperson\n=======\nagent\n>>>>>>> attempt run\n');
  expect(repository.read('deleted')).toBe(`${LINES}9\n`);
});

test('restore overwrites no edit, staged or hidden, and no untracked or ignored file', () => {
  const repository = createRepository({ edited: '', staged: '', hidden: '' });
  const attempt = reject(repository, 'echo agent | tee edited staged hidden out; mkdir lib; touch lib/new');
  repository.sh(`
    git update-index --assume-unchanged hidden; echo mine | tee edited staged hidden lib
    git add staged; : > staged; echo "*.o" > .gitignore; mkdir out; touch out/x.o`);
  const before = stateOf(repository);
  expect(() => restoreAttempt(repository.path, attempt)).toThrow(
    'Restoring run would overwrite what is not committed: "staged", "edited", "hidden", "lib", "out/x.o". ' +
      'Commit, stash or move that first.',
  );
  expect(stateOf(repository)).toEqual(before);
});
