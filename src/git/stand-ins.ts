// A tree that is only compared need not hold a large file, which would stay in the repository at every version.
// It holds a stand-in: a small blob that names the content. Such a tree must never be committed or checked out.
import type { Stats } from 'node:fs';
import { pathLines } from './blobs.ts';
import { isBehindLink, type RawPath, statOf } from './raw-path.ts';
import { gitBytes } from './run-git.ts';

/** A larger file is not searched for weakened checks, so its content is of no use in a comparison. */
export const LARGEST_FILE_BYTES = 1024 * 1024;
/** A larger file is known by its size and times, so that a stray video is not read on every turn. */
const LARGEST_HASHED_BYTES = 16 * 1024 * 1024;

interface FileOnDisk {
  path: RawPath;
  stats: Stats;
}

/** A file, and what tells its content from any other: the id that its blob would have, or its size and times. */
export type Identified = [path: RawPath, id: string];

/** The regular files at these paths. Like git, it does not look behind a link. */
export function filesAmong(root: string, paths: readonly RawPath[]): FileOnDisk[] {
  return [...new Set(paths)].flatMap((path) => {
    const stats = statOf(root, path);
    return stats?.isFile() && !isBehindLink(root, path) ? { path, stats } : [];
  });
}

export function isLarge({ stats }: FileOnDisk): boolean {
  return stats.size > LARGEST_FILE_BYTES;
}

/** Stores nothing. */
export function identify(root: string, files: readonly FileOnDisk[]): Identified[] {
  const hashed = files.filter(({ stats }) => stats.size <= LARGEST_HASHED_BYTES);
  const oids = new Map(hashAsCommitted(root, hashed));
  return files.map(({ path, stats: { size, ino, mtimeMs, ctimeMs } }) => [
    path,
    oids.get(path) ?? `${size} ${ino} ${mtimeMs} ${ctimeMs}`,
  ]);
}

/** The blob that `git add` would make of each file. With the flag `-w`, it is stored. */
export function hashAsCommitted(
  root: string,
  files: readonly FileOnDisk[],
  ...flags: string[]
): Identified[] {
  if (files.length === 0) return [];
  const input = Buffer.from(pathLines(files.map(({ path }) => path)), 'latin1');
  const args = ['-c', 'core.safecrlf=false', 'hash-object', ...flags, '--stdin-paths'];
  const oids = gitBytes(args, { cwd: root, input }).toString().split('\n');
  return files.map(({ path }, at) => [path, oids[at] ?? '']);
}

/** The NUL makes git, and qgate, take it for a binary file. */
export function standInFor(id: string): string {
  return `\0qgate stand-in for ${id}\n`;
}
