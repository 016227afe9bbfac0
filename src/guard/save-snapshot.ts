import { join } from 'node:path';
import { readIndex, updatePaths, withScratchIndex } from '../git/index-file.ts';
import { statOf } from '../git/raw-path.ts';
import { updateRefs } from '../git/refs.ts';
import { commitOf, commitTree } from '../git/trees.ts';
import { Worktree } from '../git/worktree.ts';
import { isFile } from './snapshot.ts';

const SNAPSHOTS = 'refs/qgate/snapshots';
const KEPT = 100;

/** Keeps the working tree, without its ignored files, under a ref that it returns. Nothing visible changes. */
export function saveSnapshot(root: string, id: string): string {
  const worktree = Worktree.open(root);
  const head = commitOf(worktree, 'HEAD');
  const commit = commitTree(worktree, treeOfFiles(worktree), head ? [head] : [], `qgate snapshot ${id}\n`);
  const outdated = worktree
    .lines(['for-each-ref', '--sort=-committerdate', '--format=%(refname)', SNAPSHOTS])
    .slice(KEPT - 1);
  const ref = `${SNAPSHOTS}/${id}`;
  updateRefs(worktree, [
    [ref, commit],
    ...outdated.filter((old) => old !== ref).map((old): [string, null] => [old, null]),
  ]);
  return ref;
}

/** The tree that `git add -A` would stage, with the edits that git was told not to look for. */
export function treeOfFiles(worktree: Worktree): string {
  return withScratchIndex(join(worktree.gitDir, 'index'), (index) => {
    const hidden = readIndex(worktree, index)
      .filter(
        ({ path, assumeUnchanged, skipWorktree }) =>
          assumeUnchanged || (skipWorktree && statOf(worktree.root, path)),
      )
      .map(({ path }) => path);
    for (const flag of ['--no-assume-unchanged', '--no-skip-worktree'])
      updatePaths(worktree, [flag], hidden, index);
    worktree.run(['add', '--update'], { index });
    // A repository inside this one is listed as a folder, and is not ours to save.
    const created = worktree.fields(['ls-files', '-z', '--others', '--exclude-standard'], { index });
    updatePaths(worktree, ['--add', '--replace'], created.filter(isFile), index);
    return worktree.run(['write-tree'], { index });
  });
}
