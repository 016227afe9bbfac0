import { copyFileSync, existsSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { withScratchFolder } from '../process/scratch-folder.ts';
import type { RawPath } from './raw-path.ts';
import type { TreeEntry } from './trees.ts';
import type { Worktree } from './worktree.ts';

export interface IndexEntry extends TreeEntry {
  unmerged: boolean;
  assumeUnchanged: boolean;
  skipWorktree: boolean;
}

export function readIndex(worktree: Worktree, index?: string): IndexEntry[] {
  return worktree.fields(['ls-files', '-z', '--stage', '-v'], { index }).map((record) => {
    const tab = record.indexOf('\t');
    const [tag = '', mode = '', oid = '', stage] = record.slice(0, tab).split(' ');
    return {
      path: record.slice(tab + 1),
      mode,
      oid,
      unmerged: stage !== '0',
      assumeUnchanged: tag === tag.toLowerCase(),
      skipWorktree: tag.toUpperCase() === 'S',
    };
  });
}

/** Sets entries without looking at the disk. The mode `ABSENT` removes one. */
export function setEntries(worktree: Worktree, entries: readonly TreeEntry[], index?: string): void {
  const records = entries.map(({ mode, oid, path }) => `${mode} ${oid}\t${path}`);
  worktree.feed(['update-index', '-z', '--index-info'], records, { index });
}

export function updatePaths(worktree: Worktree, flags: string[], paths: readonly RawPath[], index?: string) {
  worktree.feed(['update-index', ...flags, '-z', '--stdin'], paths, { index });
}

/** Git distrusts entries as new as the index itself, so a copy with a later time would hide edits. */
export function copyIndex(from: string, to: string): void {
  if (!existsSync(from)) {
    rmSync(to, { force: true });
    return;
  }
  const seconds = Math.floor(statSync(from).mtimeMs / 1000);
  copyFileSync(from, to);
  utimesSync(to, seconds, seconds);
}

/** Lends a throw-away index: a copy of another, or an empty one. Its folder is free for other use. */
export function withScratchIndex<T>(from: string | null, use: (index: string) => T): T {
  return withScratchFolder((folder) => {
    const index = join(folder, 'index');
    if (from !== null) copyIndex(from, index);
    return use(index);
  });
}
