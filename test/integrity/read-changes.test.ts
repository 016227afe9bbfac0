import { expect, test } from 'vitest';
import { Worktree } from '../../src/git/worktree.ts';
import { readChanges } from '../../src/integrity/read-changes.ts';
import { createRepository } from '../support/repository.ts';

test('reads both sides of each changed file, and nothing of a binary or huge one', () => {
  const repository = createRepository({
    'gone.txt': 'a',
    'größe.txt': 'b',
    'huge.txt': 'c',
    'same.txt': 'd',
  });
  repository.write({ 'größe.txt': 'é', 'huge.txt': 'x'.repeat(2 ** 20 + 1), 'new.bin': 'a\0b' });
  repository.sh('rm gone.txt; ln -s same.txt link; git add -A; git commit -qm next');
  expect(readChanges(Worktree.open(repository.path), 'HEAD^', 'HEAD')).toEqual([
    { path: 'gone.txt', before: 'a', after: null },
    { path: 'größe.txt', before: 'b', after: 'é' },
    { path: 'huge.txt', before: 'c', after: '' },
    { path: 'new.bin', before: null, after: '' },
  ]);
});
