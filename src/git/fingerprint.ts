import { type BigIntStats, existsSync, lstatSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '../errors.ts';
import { gitFolderOf } from './find-root.ts';
import { onDisk, type RawPath } from './raw-path.ts';
import { queryRecords, readStatus, type TreeStatus } from './status.ts';

/** A larger file is known by its size and times, so that a stray video is not read on every turn. */
const LARGEST_READ_BYTES = 16n * 1024n * 1024n;
/** Room for a commit's id, which is all that there is to say of a clean tree. */
const LONGEST_PLAIN_PRINT = 64;

/** Equal for two states of a tree only if they hold the same content, ignored files apart. */
export async function fingerprint({ root, summary, uncertain }: TreeStatus): Promise<string> {
  if (uncertain.length === 0 && summary.length <= LONGEST_PLAIN_PRINT) return summary;
  const contents: string[] = [];
  // The status alone would miss a second edit to a file.
  for (const path of uncertain) contents.push(path, await describeContent(root, path));
  return digest([summary, ...contents].join('\0'));
}

/** Paths that were written after a moment, even if their content is now as it was. */
export async function writtenSince(sinceMs: number, root: string, uncertain: RawPath[]): Promise<RawPath[]> {
  // diff-files lists the files whose times differ from the index's. Those count whole seconds, and an
  // index written since has the new ones, so with a young index every file needs a look.
  const indexWrittenMs = statSync(join(gitFolderOf(root), 'index'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const isIndexYoung = indexWrittenMs >= sinceMs - (sinceMs % 1000);
  const suspects = await queryRecords(
    isIndexYoung ? ['ls-files', '-z'] : ['diff-files', '--name-only', '-z'],
    root,
  );
  return [...suspects, ...uncertain].filter((path) => {
    const stats = statsOf(onDisk(root, path));
    return stats !== undefined && !stats.isDirectory() && stats.ctimeMs > sinceMs;
  });
}

export function digest(content: string | Buffer): string {
  // Loaded on first use, as a clean tree needs no hash.
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(content).digest('base64url');
}

async function describeContent(root: string, path: RawPath): Promise<string> {
  const file = onDisk(root, path);
  const stats = statsOf(file);
  if (!stats) return 'absent';
  if (stats.isSymbolicLink()) return `link ${readlinkSync(file, 'latin1')}`;
  // A submodule, or a repository that someone made inside this one.
  if (stats.isDirectory())
    return existsSync(`${file}/.git`) ? fingerprint(await readStatus(`${file}`)) : 'folder';
  try {
    if (stats.isFile() && stats.size <= LARGEST_READ_BYTES)
      return `${stats.mode} ${digest(readFileSync(file))}`;
  } catch (error) {
    if (!hasCode(error, 'EACCES', 'ENOENT')) throw error;
  }
  return `${stats.mode} ${stats.size} ${stats.ino} ${stats.mtimeNs} ${stats.ctimeNs}`;
}

function statsOf(file: Buffer): BigIntStats | undefined {
  try {
    return lstatSync(file, { bigint: true, throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, 'ENOTDIR', 'EACCES')) return undefined;
    throw error;
  }
}
