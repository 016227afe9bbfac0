import { expect, test } from 'vitest';
import { treeOfFiles } from '../../src/git/save-snapshot.ts';
import { readStatus } from '../../src/git/status.ts';
import { diffTrees, parseChanges, RAW_DIFF, treeOf } from '../../src/git/trees.ts';
import { Worktree } from '../../src/git/worktree.ts';
import { createRepository } from '../support/repository.ts';

const FILES = { 'a.txt': 'a', 'a/b/c.txt': 'c', 'a/d.txt': 'd', 'a-b': 'e', 'é f/g': 'g', 'only/h': 'h' };

const EDITS = [
  'true',
  'echo 2 > a/b/c.txt; echo 2 > "é f/g"',
  'mkdir -p new/deep; echo new > new/deep/file; echo new > a/b.txt',
  'rm only/h a/b/c.txt',
  'rm -r a; echo file > a',
  'rm a.txt; mkdir a.txt; echo inner > a.txt/inner',
  'git rm -qr a; echo file > a; git add a',
  'git mv a.txt a/b/moved; echo 2 >> a/b/moved',
  'git rm -q --cached a.txt; echo 2 > a.txt',
  'echo new > new; git add new; rm new',
  'echo new > new; git add -N new',
  'echo 2 > a.txt; git add a.txt; printf a > a.txt',
  'chmod +x a.txt; echo new > new; chmod +x new',
  'git config core.fileMode false; chmod +x a.txt; echo 2 > a.txt',
  'ln -s a link; git add link',
  'rm a.txt; ln -s a a.txt; ln -s a link',
  'git update-index --assume-unchanged a.txt; echo 2 > a.txt; echo 2 > a-b',
  'echo 2 > a.txt; git add a.txt; git update-index --assume-unchanged a.txt; echo 3 > a.txt',
  'git config core.autocrlf true; printf "x\\r\\n" > a.txt',
  'mkdir "x\ny"; echo new > "x\ny/z"',
  'git rm -qr .',
  'rm -rf .git; git init -q --object-format=sha256; git add -A; git -c user.name=a -c user.email=a@b commit -qm a; echo 2 > a/d.txt',
];

test.each(EDITS)('a status leads to the tree that an index would: %s', async (edit) => {
  const repository = createRepository(FILES);
  repository.sh(edit);
  const worktree = Worktree.open(repository.path);
  const tree = treeOfFiles(worktree, await readStatus(repository.path));
  repository.git('ls-tree', '-r', '--long', tree);
  expect(tree).toBe(treeOfFiles(worktree));
});

test.each(EDITS)('trees that were just written differ as git says that they do: %s', async (edit) => {
  const repository = createRepository(FILES);
  repository.sh(edit);
  const worktree = Worktree.open(repository.path);
  const edited = treeOfFiles(worktree, await readStatus(repository.path));
  const committed = treeOf(worktree, 'HEAD');
  for (const [from, to] of [
    [committed, edited],
    [edited, committed],
  ]) {
    const ofGit = parseChanges(worktree.fields(['diff-tree', ...RAW_DIFF, from, to]));
    expect(diffTrees(worktree, from, to)).toEqual(ofGit);
  }
});
