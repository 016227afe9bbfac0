import { statSync } from 'node:fs';
import { join } from 'node:path';
import { gitFolderOf } from './find-root.ts';
import { isOtherWorktree } from './project-key.ts';
import type { RawPath } from './raw-path.ts';
import { queryRecords } from './run-git.ts';
import { scanIndex } from './scan-index.ts';

// Each submodule is read for itself, so git need not look inside.
const EVERY_CHANGE = ['-z', '--no-renames', '--ignore-submodules=dirty'];
const STATUS = ['status', '--porcelain=v2', '--branch', '--no-ahead-behind', '--untracked-files=all'];

/** How many fields stand before the path, for a changed, an unmerged and an untracked entry. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 };
/** Staged, and not edited since. Its line holds the id of its content. */
const STAGED = /^1 .\. /;

export interface TreeStatus {
  root: string;
  /** Null before the first commit. */
  head: string | null;
  /** The short name of the branch; null when HEAD is detached. */
  branch: string | null;
  /** Git's own line for each path that differs from HEAD. */
  changes: Map<RawPath, string>;
  /** HEAD and those lines. */
  summary: string;
  /** The paths whose content git's ids do not vouch for. */
  uncertain: RawPath[];
  /** Those of them that are marked skip-worktree, and so are not deleted if they are missing. */
  skipped: RawPath[];
  /** The paths whose times could hide a write made after `sinceMs`. */
  recent: RawPath[];
  /** The tracked symbolic links. */
  links: RawPath[];
  /** Tracked paths, among which are all those named `.env*`. */
  trackedEnvFiles: RawPath[];
  /** Any write to the index changes this. */
  indexStamp: string;
}

/** What differs from HEAD in a working tree, and what git has been told not to look at. */
export async function readStatus(root: string, sinceMs = Date.now()): Promise<TreeStatus> {
  const indexStamp = stampIndex(root);
  const [records, { hidden, skipped, recent, links, trackedEnvFiles }] = await Promise.all([
    queryRecords([...STATUS, ...EVERY_CHANGE], root),
    scanIndex(root, sinceMs),
  ]);
  const head = records.find((line) => /^# branch\.oid \w/.test(line))?.slice('# branch.oid '.length) ?? null;
  const branch = records.find((line) => line.startsWith('# branch.head '))?.slice('# branch.head '.length);
  const lines = records.filter(
    (line) => !line.startsWith('#') && !(line.startsWith('?') && isOtherWorktree(root, pathOf(line))),
  );
  return {
    root,
    head,
    branch: branch === undefined || branch === '(detached)' ? null : branch,
    changes: new Map(lines.map((line) => [pathOf(line), line])),
    summary: [head ?? 'unborn', ...lines].join('\0'),
    uncertain: [...new Set([...lines.filter((line) => !STAGED.test(line)).map(pathOf), ...hidden])],
    skipped,
    recent,
    links,
    trackedEnvFiles,
    indexStamp,
  };
}

/**
 * A tree's status again, and the files whose times differ from the index's. Two questions that git answers side
 * by side mostly show that the earlier status still holds. The content of its uncertain files may have changed.
 */
export async function rereadStatus(
  earlier: TreeStatus,
  sinceMs: number,
): Promise<{ status: TreeStatus; touched: RawPath[] }> {
  const { root } = earlier;
  const [touched, untracked] = await Promise.all([
    queryRecords(['diff-files', '--name-only', ...EVERY_CHANGE], root),
    queryRecords(['ls-files', '-z', '--others', '--exclude-standard'], root),
  ]);
  const known = new Set(earlier.uncertain);
  const holds =
    stampIndex(root) === earlier.indexStamp &&
    [...touched, ...untracked].every((path) => known.has(path) || isOtherWorktree(root, path));
  return { status: holds ? earlier : await readStatus(root, sinceMs), touched };
}

export function isUntracked({ changes }: TreeStatus, path: RawPath): boolean {
  return changes.get(path)?.startsWith('?') ?? false;
}

export function isDeleted({ changes }: TreeStatus, path: RawPath): boolean {
  return /^1 .D /.test(changes.get(path) ?? '');
}

/** The blob of a regular file that is staged and has not been edited since. */
export function stagedBlobOf(status: TreeStatus, path: RawPath): string | undefined {
  const entry = stagedEntryOf(status, path);
  return entry?.mode.startsWith('100') ? entry.oid : undefined;
}

/** The mode and object of a path that is staged and has not been edited since. Both are zeros for a deletion. */
export function stagedEntryOf(
  { changes }: TreeStatus,
  path: RawPath,
): { mode: string; oid: string } | undefined {
  const line = changes.get(path) ?? '';
  const [, , , , mode = '', , , oid = ''] = line.split(' ');
  return STAGED.test(line) ? { mode, oid } : undefined;
}

/** The mode that git sees on disk: zeros for a deleted file, that of a plain file for an untracked path, and none in a conflict. */
export function modeOnDisk({ changes }: TreeStatus, path: RawPath): string | undefined {
  const [kind, , , , , mode] = changes.get(path)?.split(' ') ?? [];
  return kind === '?' ? '100644' : kind === '1' ? mode : undefined;
}

/** Whether git has been told to delete a file, whatever is at its path now, or has found it deleted. */
export function isRemoved({ changes }: TreeStatus, path: RawPath): boolean {
  return /^1 (D.|.D) /.test(changes.get(path) ?? '');
}

function pathOf(line: string): RawPath {
  return line.split(' ').slice(FIELDS_BEFORE_PATH[line.charAt(0)]).join(' ');
}

function stampIndex(root: string): string {
  const stats = statSync(join(gitFolderOf(root), 'index'), { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}
