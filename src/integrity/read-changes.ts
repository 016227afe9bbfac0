import { readBlobs, sizesOf } from '../git/blobs.ts';
import { toText } from '../git/raw-path.ts';
import { diffTrees } from '../git/trees.ts';
import type { Worktree } from '../git/worktree.ts';
import { groupBy } from './collections.ts';

const LARGEST_FILE_BYTES = 1024 * 1024;
const LARGEST_CHANGE_BYTES = 16 * 1024 * 1024;
/** As far as git itself looks for a NUL. */
const BINARY_PROBE_BYTES = 8000;

/** One file's text on each side of a change; null where the file is absent. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
  /** The change was too large for this file to be read at all. */
  isUnread?: true;
}

/**
 * The files that differ between two trees. One that is binary or past a limit reads as empty, so a test that is
 * hidden in it counts as deleted. What the change touched is read before what it added.
 */
export function readChanges(worktree: Worktree, fromTree: string, toTree: string): FileChange[] {
  const sides = [
    ...diffTrees(worktree, toTree, fromTree).map((entry) => ({ ...entry, side: 'before' as const })),
    ...diffTrees(worktree, fromTree, toTree).map((entry) => ({ ...entry, side: 'after' as const })),
  ].filter(({ mode }) => mode.startsWith('100'));
  const sizes = sizesOf(
    worktree,
    sides.map(({ oid }) => oid),
  );
  const changes = new Map<string, FileChange>();
  const set = ({ path, side }: (typeof sides)[number], text: string) =>
    changes.set(path, { path: toText(path), before: null, after: null, ...changes.get(path), [side]: text });
  for (const side of sides) set(side, '');

  let leftBytes = LARGEST_CHANGE_BYTES;
  const affordable = [
    ...groupBy(
      sides.map((side, at) => ({ ...side, bytes: Number(sizes[at]) })),
      ({ path }) => path,
    ).values(),
  ].flatMap((file) => {
    const fitting = file.filter(({ bytes }) => bytes <= LARGEST_FILE_BYTES);
    const totalBytes = fitting.reduce((sum, { bytes }) => sum + bytes, 0);
    if (totalBytes > leftBytes) {
      for (const { path } of file) Object.assign(changes.get(path) ?? {}, { isUnread: true });
      return [];
    }
    leftBytes -= totalBytes;
    return fitting;
  });
  for (const [side, bytes] of readBlobs(worktree, affordable)) {
    if (!bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) set(side, bytes.toString());
  }
  return [...changes.values()];
}
