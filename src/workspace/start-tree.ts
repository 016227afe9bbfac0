import { setEntries, withScratchIndex } from '../git/index-file.ts';
import { setStandIns } from '../git/save-snapshot.ts';
import { ABSENT, commitOf, treeOf } from '../git/trees.ts';
import type { Worktree } from '../git/worktree.ts';
import type { TreeManifest } from './tree-manifest.ts';

/** The tree that a turn's work is compared with. Null in a repository that has nothing to compare with. */
export function startTreeOf(
  worktree: Worktree,
  folder: string,
  manifests: Record<string, TreeManifest> = {},
): string | null {
  const own = manifests[folder];
  const head = commitOf(worktree, 'HEAD');
  const noted = (own ?? Object.values(manifests)[0])?.head;
  const fork = noted && head ? forkOf(worktree, noted, head) : null;
  if (own && (own.head === null || own.head === fork)) return treeFrom(worktree, own);
  // In another worktree or on another branch, what differs from the noted tree is not all the agent's doing.
  const base = fork ?? head;
  return base && treeOf(worktree, base);
}

function forkOf(worktree: Worktree, one: string, other: string): string | null {
  return one === other ? one : worktree.ask(['merge-base', one, other]);
}

function treeFrom(worktree: Worktree, { head, files, unstored = [] }: TreeManifest): string {
  if (head && files.length + unstored.length === 0) return treeOf(worktree, head);
  return withScratchIndex(null, (index) => {
    if (head) worktree.run(['read-tree', head], { index });
    const entries = files.flatMap(([path, blob]) => {
      if (blob) return [{ path, mode: '100644', oid: blob }];
      return head ? [{ path, mode: ABSENT, oid: '0'.repeat(head.length) }] : [];
    });
    setEntries(worktree, entries, index);
    setStandIns(worktree, unstored, index);
    return worktree.run(['write-tree'], { index });
  });
}
