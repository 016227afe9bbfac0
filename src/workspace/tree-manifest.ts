import type { HeadLogEnd } from '../git/find-root.ts';
import { type RawPath, statOf } from '../git/raw-path.ts';
import { filesAmong, hashAsCommitted, type Identified, identify, isLarge } from '../git/stand-ins.ts';
import { isRemoved, stagedBlobOf, type TreeStatus } from '../git/status.ts';

/** Storing more would hold up the prompt. Git lists tracked files first, so they are the last to be left out. */
const MOST_STORED_FILES = 2000;

/** A working tree, noted cheaply enough for every prompt: HEAD, and how the files differ from it. */
export interface TreeManifest {
  head: string | null;
  /** Absent in what 0.1.0 stored. */
  branch?: string | null;
  /** A blob of null says that there is no regular file. */
  files: [path: RawPath, blob: string | null][];
  /** The files that were too large or too many to store. Each gets a stand-in. */
  unstored?: Identified[];
  /** What follows this place in the reflog was done in the turn. */
  headLogEnd?: HeadLogEnd;
}

export function manifestOf(status: TreeStatus): TreeManifest {
  const { root, head, branch, changes, uncertain, skipped } = status;
  const [mayDiffer, sparse] = [new Set(uncertain), new Set(skipped)];
  const files: TreeManifest['files'] = [];
  const toRead: RawPath[] = [];
  for (const path of new Set([...changes.keys(), ...uncertain])) {
    const stats = statOf(root, path);
    const staged = mayDiffer.has(path) && stats ? undefined : stagedBlobOf(status, path);
    if (staged) files.push([path, staged]);
    else if (isRemoved(status, path)) files.push([path, null]);
    else if (stats?.isFile()) toRead.push(path);
    // A folder is a submodule, which stays as HEAD has it.
    else if (stats ? changes.has(path) && !stats.isDirectory() : !sparse.has(path)) files.push([path, null]);
  }

  const onDisk = filesAmong(root, toRead);
  const stored = new Set(onDisk.filter((file) => !isLarge(file)).slice(0, MOST_STORED_FILES));
  return {
    head,
    branch,
    files: [...files, ...hashAsCommitted(root, [...stored], '-w')],
    unstored: identify(
      root,
      onDisk.filter((file) => !stored.has(file)),
    ),
  };
}
