import { describeContent } from './fingerprint.ts';
import { onDisk, type RawPath } from './raw-path.ts';
import { stagedEntryOf } from './status.ts';
import type { TreeState } from './tree-state.ts';
import { parseChanges, RAW_DIFF } from './trees.ts';
import { Worktree } from './worktree.ts';

/** What a working tree held, as plain JSON. Noting it starts no process and stores nothing in git. */
export interface NotedFiles {
  fingerprint: string;
  head: string | null;
  /** What was on disk at the paths that git did not vouch for. */
  contents: [RawPath, string][];
  /** The mode and object of each other path that differed from HEAD. */
  staged: [RawPath, string][];
}

export function noteFiles({ fingerprint, status, contents }: TreeState): NotedFiles {
  const staged = [...status.changes.keys()].flatMap((path): NotedFiles['staged'] => {
    const entry = contents.has(path) ? undefined : stagedEntryOf(status, path);
    return entry ? [[path, `${entry.mode} ${entry.oid}`]] : [];
  });
  return { fingerprint, head: status.head, contents: [...contents], staged };
}

/** Whether a working tree still holds the files that were noted, although they may have been staged or committed since. */
export async function hasSameFiles(earlier: NotedFiles, now: TreeState): Promise<boolean> {
  const { root, head } = now.status;
  const read = new Map(earlier.contents);
  if ([...now.contents].some(([path, content]) => read.get(path) !== content)) return false;
  for (const [path, content] of read) {
    if (!now.contents.has(path) && (await describeContent(onDisk(root, path))) !== content) return false;
  }

  // Git vouches for every other path, then as now.
  const [before, after] = [new Map(earlier.staged), new Map(noteFiles(now).staged)];
  if (head !== earlier.head) {
    const diff =
      head && earlier.head && Worktree.at(root).ask(['diff-tree', ...RAW_DIFF, earlier.head, head, '--']);
    if (diff === null) return false;
    for (const { path, oldMode, oldOid, mode, oid } of parseChanges(diff.split('\0').slice(0, -1))) {
      if (!before.has(path)) before.set(path, `${oldMode} ${oldOid}`);
      if (!after.has(path)) after.set(path, `${mode} ${oid}`);
    }
  }
  return [...before.keys(), ...after.keys()].every(
    (path) => read.has(path) || before.get(path) === after.get(path),
  );
}
