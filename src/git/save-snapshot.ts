import { join } from 'node:path';
import { addEdits, addFiles, isFlagged, revealEdits, submodulesAmong } from './add-edits.ts';
import { readIndex, withScratchIndex } from './index-file.ts';
import { updateRefs } from './refs.ts';
import { commitOf, commitTree } from './trees.ts';
import { Worktree } from './worktree.ts';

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
    const tracked = readIndex(worktree, index);
    revealEdits(worktree, tracked.filter(isFlagged), index);
    addEdits(worktree, submodulesAmong(worktree, tracked), index);
    addFiles(
      worktree,
      worktree.fields(['ls-files', '-z', '--others', '--exclude-standard'], { index }),
      index,
    );
    return worktree.run(['write-tree'], { index });
  });
}
