import { type BigIntStats, lstatSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { hasCode } from '../errors.ts';
import { isRoot } from './find-root.ts';
import { isFolder, onDisk, type RawPath } from './raw-path.ts';
import { isDeleted, readStatus, type TreeStatus } from './status.ts';

/** A larger file is known by its size and times, so that a stray video is not read on every turn. */
const LARGEST_READ_BYTES = 16n * 1024n * 1024n;
/** A short fingerprint is kept as it is, so that a clean or lightly staged tree needs no hash. */
const LONGEST_PLAIN_PRINT = 1024;

/** What is at each of some paths, in a few words that differ if the content or the mode does. */
export type Contents = Map<RawPath, string>;

/** Equal for two states of a tree only if they hold the same content, ignored files apart. */
export function fingerprint({ summary }: TreeStatus, contents: Contents): string {
  // The status alone would miss a second edit to a file.
  const print = [summary, ...[...contents].flat()].join('\0');
  return print.length <= LONGEST_PLAIN_PRINT ? print : digest(print);
}

export async function readContents(status: TreeStatus): Promise<Contents> {
  const { root, uncertain } = status;
  // Files are read as they come, and git looks into all the submodules at once.
  const describe = async (path: RawPath): Promise<[RawPath, string]> => {
    // Git itself lists what is in a folder that took a file's place, and spares us what it ignores.
    const isListed =
      isDeleted(status, path) && isFolder(root, path) && !statsOf(onDisk(root, `${path}/.git`));
    return [path, isListed ? 'folder' : await describeContent(onDisk(root, path))];
  };
  return new Map(await Promise.all(uncertain.map(describe)));
}

export function digest(content: string | Buffer): string {
  // Loaded on first use, which for a clean tree is never.
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(content).digest('base64url');
}

/** Empty for no files, which spares the hash. */
export function digestContents(contents: Contents): string {
  return contents.size > 0
    ? digest(
        [...contents]
          .map((entry) => entry.join('\0'))
          .sort()
          .join('\0'),
      )
    : '';
}

/** The content and mode of the file that a path leads to, through any links. */
export function describeTarget(root: string, path: RawPath): string {
  const file = onDisk(root, path);
  return describeFile(file, statsOf(file, statSync));
}

/**
 * The entry that the index would have for a regular file, so that staging it changes nothing in its description. Where
 * git would convert it or use another hash, the two differ, which only costs a run.
 */
export function describeAsStaged(root: string, path: RawPath): string {
  const file = onDisk(root, path);
  const stats = statsOf(file);
  if (!stats?.isFile() || stats.size > LARGEST_READ_BYTES) return describeTarget(root, path);
  try {
    const bytes = readFileSync(file);
    const hash = process.getBuiltinModule('node:crypto').createHash('sha1');
    const oid = hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
    return `${stats.mode & 0o100n ? '100755' : '100644'} ${oid} 0`;
  } catch {
    return describeByTimes(stats);
  }
}

/** Cheaper than `describeTarget`, but it also differs once the same content is written again. */
export function describeTargetByTimes(root: string, path: RawPath): string {
  return describeByTimes(statsOf(onDisk(root, path), statSync));
}

export function leadsToFile(root: string, path: RawPath): boolean {
  return statsOf(onDisk(root, path), statSync)?.isFile() ?? false;
}

export function wasTargetWrittenSince(sinceMs: number, root: string, path: RawPath): boolean {
  return (statsOf(onDisk(root, path), statSync)?.ctimeMs ?? 0) > sinceMs;
}

/** Whether a file was written after a moment, even if its content is now as it was. */
export function wasWrittenSince(sinceMs: number, root: string, path: RawPath): boolean {
  const stats = statsOf(onDisk(root, path));
  return stats !== undefined && !stats.isDirectory() && stats.ctimeMs > sinceMs;
}

export function isGone(root: string, path: RawPath): boolean {
  return statsOf(onDisk(root, path)) === undefined;
}

export async function describeContent(file: Buffer): Promise<string> {
  const stats = statsOf(file);
  if (stats?.isSymbolicLink()) return `link ${readlinkSync(file, 'latin1')}`;
  try {
    if (stats?.isDirectory())
      return await (isRoot(`${file}`) ? describeRepository(`${file}`) : describeFolder(file));
  } catch (error) {
    if (!hasCode(error, 'EACCES', 'ENOENT')) throw error;
  }
  return describeFile(file, stats);
}

function describeFile(file: Buffer, stats: BigIntStats | undefined): string {
  try {
    if (stats?.isFile() && stats.size <= LARGEST_READ_BYTES)
      return `${stats.mode} ${digest(readFileSync(file))}`;
  } catch (error) {
    if (!hasCode(error, 'EACCES', 'ENOENT')) throw error;
  }
  return describeByTimes(stats);
}

function describeByTimes(stats: BigIntStats | undefined): string {
  return stats ? `${stats.mode} ${stats.size} ${stats.ino} ${stats.mtimeNs} ${stats.ctimeNs}` : 'absent';
}

/** A submodule, or a repository that someone made inside this one. */
async function describeRepository(root: string): Promise<string> {
  const status = await readStatus(root);
  return digest(fingerprint(status, await readContents(status)));
}

/** Git lists nothing in the folder of a submodule that is not checked out. */
async function describeFolder(folder: Buffer): Promise<string> {
  const parts: string[] = [];
  for (const name of readdirSync(folder, 'latin1').sort())
    parts.push(name, await describeContent(Buffer.concat([folder, Buffer.from(`/${name}`, 'latin1')])));
  return `folder ${parts.length > 0 ? digest(parts.join('\0')) : 'empty'}`;
}

function statsOf(file: Buffer, stat = lstatSync): BigIntStats | undefined {
  try {
    return stat(file, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, 'ENOTDIR', 'EACCES', 'ELOOP')) return undefined;
    throw error;
  }
}
