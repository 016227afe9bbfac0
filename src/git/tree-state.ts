import { type Contents, fingerprint, isGone, readContents, wasWrittenSince } from './fingerprint.ts';
import type { RawPath } from './raw-path.ts';
import { isUntracked, readStatus, rereadStatus, type TreeStatus } from './status.ts';

/** A working tree at one moment. */
export interface TreeState {
  atMs: number;
  status: TreeStatus;
  contents: Contents;
  fingerprint: string;
}

/** What became of a tree between two readings. */
export interface Rereading {
  later: TreeState;
  /** Files that were written, even if their content is now as it was. */
  written: RawPath[];
  /** Files that were there before, and now hold something else or are gone. */
  rewritten: RawPath[];
}

/**
 * Git starts on the tree at once, so a caller can do other work before it waits. Null outside a repository, and
 * in one that git will not read, such as another user's.
 */
export async function readTree(root: string | null): Promise<TreeState | null> {
  if (root === null) return null;
  const atMs = Date.now();
  return readStatus(root, atMs)
    .then((status) => complete(status, atMs))
    .catch(() => null);
}

export async function rereadTree(earlier: TreeState): Promise<Rereading> {
  const { root, uncertain } = earlier.status;
  const atMs = Date.now();
  const { status, touched } = await rereadStatus(earlier.status, earlier.atMs);
  const later = await complete(status, atMs);
  const suspects = new Set([...touched, ...status.recent, ...uncertain]);
  const written = [...suspects].filter((path) => wasWrittenSince(earlier.atMs, root, path));
  const gone = [...new Set([...status.changes.keys(), ...uncertain])].filter((path) => isGone(root, path));
  const isNew = (path: RawPath) => isUntracked(status, path) && !earlier.contents.has(path);
  // A submodule's folder has no times of its own to go by.
  const rewritten = [...new Set([...written, ...gone, ...earlier.contents.keys()])].filter(
    (path) => !isNew(path) && differs(earlier, later, path),
  );
  return { later, written, rewritten };
}

async function complete(status: TreeStatus, atMs: number): Promise<TreeState> {
  const contents = await readContents(status);
  return { atMs, status, contents, fingerprint: fingerprint(status, contents) };
}

function differs(earlier: TreeState, later: TreeState, path: RawPath): boolean {
  const stateIn = ({ status, contents }: TreeState) =>
    contents.get(path) ?? `${status.head} ${status.changes.get(path)}`;
  return stateIn(earlier) !== stateIn(later);
}
