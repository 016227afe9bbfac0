import { readBlobs, sizesOf } from '../git/blobs.ts';
import { toText } from '../git/raw-path.ts';
import { diffTrees } from '../git/trees.ts';
import type { Worktree } from '../git/worktree.ts';

const LARGEST_FILE_BYTES = 2 * 1024 * 1024;

/** One file's text on each side of a change; null where the file is absent. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

/** The text files that differ between two trees. */
export function readChanges(worktree: Worktree, fromTree: string, toTree: string): FileChange[] {
  const isFile = ({ mode }: { mode: string }) => mode.startsWith('100');
  const sides = [
    ...diffTrees(worktree, toTree, fromTree).map((entry) => ({ ...entry, side: 'before' as const })),
    ...diffTrees(worktree, fromTree, toTree).map((entry) => ({ ...entry, side: 'after' as const })),
  ].filter(isFile);
  const sizes = sizesOf(
    worktree,
    sides.map(({ oid }) => oid),
  );
  const tooLarge = new Set(
    sides.filter((_, at) => Number(sizes[at]) > LARGEST_FILE_BYTES).map(({ path }) => path),
  );
  const changes = new Map<string, FileChange>();
  for (const [{ path, side }, bytes] of readBlobs(
    worktree,
    sides.filter(({ path }) => !tooLarge.has(path)),
  )) {
    const change = changes.get(path) ?? { path: toText(path), before: null, after: null };
    changes.set(path, { ...change, [side]: new TextDecoder().decode(bytes) });
  }
  return [...changes.values()];
}
