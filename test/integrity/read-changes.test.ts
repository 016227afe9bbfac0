import { expect, test } from 'vitest';
import { Worktree } from '../../src/git/worktree.ts';
import { findWeakenings } from '../../src/integrity/find-weakenings.ts';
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
    { path: 'huge.txt', before: 'c', after: '', isUnread: true },
    { path: 'new.bin', before: null, after: '', isUnread: true },
  ]);
});

test('program code with a NUL in a string is read', () => {
  const code = (name: string) => `${name}('splits', () => { expect(split('a\0b')).toBe(2); });`;
  const repository = createRepository({ 'a.test.js': code('it') });
  repository.write({ 'a.test.js': code('xit') });
  repository.sh('git commit -qam next');
  expect(readChanges(Worktree.open(repository.path), 'HEAD^', 'HEAD')).toEqual([
    { path: 'a.test.js', before: code('it'), after: code('xit') },
  ]);
});

test('an unread file is a finding only if it would have been searched', async () => {
  const paths = [
    'a.png',
    'package-lock.json',
    'dist/a.js',
    'a.test.js',
    'Makefile',
    'ruff.toml',
    'qgate.yaml',
  ];
  const files = paths.map((path) => ({ path, before: '', after: '', isUnread: true as const }));
  expect((await findWeakenings({ files })).map(({ message }) => message)).toEqual([
    '"a.test.js" and 3 more could not be compared: a file is binary or over 1 MB, or the change is over 16 MB.',
  ]);
});
