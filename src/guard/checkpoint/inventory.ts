import { readlinkSync, type Stats } from 'node:fs';
import { hashFiles, sizesOf, storeExactly } from '../../git/blobs.ts';
import { onDisk, type RawPath, statOf } from '../../git/raw-path.ts';
import type { TreeEntry } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';

/** The coarsest clock of a file system. A file this fresh could change again and keep its time. */
const TICK_MS = 2000;

/** A file as it was on disk, which says more than git records: its exact bytes and all its mode bits. */
export type SavedFile =
  | { kind: 'bytes'; path: RawPath; oid: string; permissions: number; stamp: string | null }
  | { kind: 'link'; path: RawPath; target: RawPath }
  /** Git checks it out: from Git LFS, or from a baseline that was not on disk. */
  | { kind: 'checkout'; path: RawPath; stamp: string | null };

type SavedBytes = Extract<SavedFile, { kind: 'bytes' }>;

/** Records these files, and stores the bytes of those that their blob would not give back. */
export function takeInventory(worktree: Worktree, entries: readonly TreeEntry[]) {
  const settledBeforeMs = Date.now() - TICK_MS;
  const files: SavedFile[] = [];
  // Git is asked only about what is on disk, since a partial clone would download the rest.
  const regular: { file: SavedBytes; size: number; stamp: string }[] = [];
  for (const { path, oid } of entries) {
    const stats = statOf(worktree.root, path);
    if (stats?.isSymbolicLink()) files.push({ kind: 'link', path, target: targetOf(worktree, path) });
    if (!stats?.isFile()) continue;
    const stamp = stampOf(stats);
    const settled = stats.ctimeMs < settledBeforeMs ? stamp : null;
    const file: SavedBytes = { kind: 'bytes', path, oid, permissions: permissionsOf(stats), stamp: settled };
    regular.push({ file, size: stats.size, stamp });
  }

  const filters = readFilters(
    worktree,
    regular.map(({ file }) => file.path),
  );
  const blobSizes = sizesOf(
    worktree,
    regular.map(({ file }) => file.oid),
  );
  const converted: SavedBytes[] = [];
  for (const [at, { file, size, stamp }] of regular.entries()) {
    const { path } = file;
    // Converting line ends always changes the size.
    const isResized = size !== blobSizes[at];
    if (isResized && filters.get(path) === 'lfs') {
      files.push({ kind: 'checkout', path, stamp });
      continue;
    }
    files.push(file);
    if (isResized || filters.has(path)) converted.push(file);
  }

  const stored = storeExactly(
    worktree,
    converted.map(({ path }) => path),
  );
  for (const [at, file] of converted.entries()) file.oid = stored[at] ?? file.oid;
  return { files, stored };
}

/** The files that are no longer as they were. Only those that were touched are read. */
export function alteredFiles(worktree: Worktree, files: readonly SavedFile[]): SavedFile[] {
  const altered: SavedFile[] = [];
  const touched: SavedBytes[] = [];
  for (const file of files) {
    const stats = statOf(worktree.root, file.path);
    if (file.kind === 'link') {
      if (!stats?.isSymbolicLink() || targetOf(worktree, file.path) !== file.target) altered.push(file);
    } else if (!stats?.isFile()) altered.push(file);
    else if (stampOf(stats) === file.stamp) continue;
    else if (file.kind === 'bytes' && permissionsOf(stats) === file.permissions) touched.push(file);
    else altered.push(file);
  }
  const oids = hashFiles(
    worktree,
    touched.map(({ path }) => path),
  );
  return altered.concat(touched.filter(({ oid }, at) => oid !== oids[at]));
}

/** The paths whose content git rewrites by more than its line ends, each with the name of its filter. */
function readFilters(worktree: Worktree, paths: readonly RawPath[]): Map<RawPath, string> {
  const fields = worktree.feed(['check-attr', '--all', '-z', '--stdin'], paths);
  const filters = new Map<RawPath, string>();
  for (let at = 0; at < fields.length; at += 3) {
    const [path = '', attribute = '', value = ''] = fields.slice(at, at + 3);
    if (['filter', 'ident', 'working-tree-encoding'].includes(attribute)) filters.set(path, value);
  }
  return filters;
}

function stampOf({ ino, size, ctimeMs }: Stats): string {
  return `${ino} ${size} ${ctimeMs}`;
}

function permissionsOf({ mode }: Stats): number {
  return mode & 0o7777;
}

function targetOf({ root }: Worktree, path: RawPath): RawPath {
  return readlinkSync(onDisk(root, path), 'latin1');
}
