import { isUtf8 } from 'node:buffer';
import { readBlobsBySize } from '../git/blobs.ts';
import { type RawPath, toText } from '../git/raw-path.ts';
import { LARGEST_FILE_BYTES, standInFor } from '../git/stand-ins.ts';
import { diffTrees, OBJECT_IDS } from '../git/trees.ts';
import type { Worktree } from '../git/worktree.ts';
import { groupBy } from '../util/collections.ts';
import { languageOf } from './languages/language-of.ts';

const LARGEST_CHANGE_BYTES = 16 * 1024 * 1024;
/** As far as git itself looks for a NUL. */
const BINARY_PROBE_BYTES = 8000;

/** One file's text on each side of a change; null where the file is absent. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
  /** A side is binary or past a limit, and reads as empty. */
  isUnread?: true;
}

/** Three stages ask about the same two trees, and objects never change. */
const lastRead = new WeakMap<Worktree, { pair: string; changes: readonly FileChange[] }>();

/** The files that differ between two trees. What the change touched is read before what it added. */
export function readChanges(worktree: Worktree, fromTree: string, toTree: string): readonly FileChange[] {
  const pair = `${fromTree} ${toTree}`;
  const last = lastRead.get(worktree);
  const changes = last?.pair === pair ? last.changes : readFromGit(worktree, fromTree, toTree);
  if (OBJECT_IDS.test(pair)) lastRead.set(worktree, { pair, changes });
  return changes;
}

function readFromGit(worktree: Worktree, fromTree: string, toTree: string): FileChange[] {
  const entries = diffTrees(worktree, fromTree, toTree).filter(
    ({ oid, oldOid, mode, oldMode }) =>
      oid !== oldOid || mode.startsWith('100') !== oldMode.startsWith('100'),
  );
  const sides = [
    ...entries.map((entry) => ({
      ...entry,
      mode: entry.oldMode,
      oid: entry.oldOid,
      oldOid: entry.oid,
      side: 'before' as const,
    })),
    ...entries.map((entry) => ({ ...entry, side: 'after' as const })),
  ].filter(({ mode }) => mode.startsWith('100'));
  const changes = new Map<string, FileChange>();
  const set = ({ path, side }: (typeof sides)[number], text: string) =>
    changes.set(path, { path: toText(path), before: null, after: null, ...changes.get(path), [side]: text });
  for (const side of sides) set(side, '');

  const read = new Set<string>();
  const unchanged: RawPath[] = [];
  for (const [side, bytes] of readBlobsBySize(worktree, sides, affordable)) {
    // One side holds the file, and the other a stand-in for the very same content.
    if (bytes.equals(Buffer.from(standInFor(side.oldOid)))) unchanged.push(side.path);
    // Program code may hold a NUL in a string. In UTF-16, which no parser here reads, they are every other byte.
    const isCode = languageOf(side.path) !== undefined && isUtf8(bytes) && bytes[0] !== 0 && bytes[1] !== 0;
    if (!isCode && bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) continue;
    set(side, bytes.toString());
    read.add(`${side.side} ${side.path}`);
  }
  for (const path of unchanged) changes.delete(path);
  const unread = new Set(
    sides.filter(({ side, path }) => !read.has(`${side} ${path}`)).map(({ path }) => path),
  );
  return Array.from(changes, ([path, change]) => (unread.has(path) ? { ...change, isUnread: true } : change));
}

/** The sides that are within the limits. A file gets both of its sides or neither. */
function affordable<T extends { path: RawPath }>(sides: [T, number][]): [T, number][] {
  let leftBytes = LARGEST_CHANGE_BYTES;
  return [...groupBy(sides, ([{ path }]) => path).values()].flatMap((file) => {
    const fitting = file.filter(([, bytes]) => bytes <= LARGEST_FILE_BYTES);
    const totalBytes = fitting.reduce((sum, [, bytes]) => sum + bytes, 0);
    if (totalBytes > leftBytes) return [];
    leftBytes -= totalBytes;
    return fitting;
  });
}
