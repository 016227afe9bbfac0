import { setEntries, withScratchIndex } from '../git/index-file.ts';
import { type RawPath, statOf } from '../git/raw-path.ts';
import { gitBytes } from '../git/run-git.ts';
import type { TreeStatus } from '../git/status.ts';
import { ABSENT, commitOf, treeOf } from '../git/trees.ts';
import type { Worktree } from '../git/worktree.ts';

const LARGEST_FILE_BYTES = 1024 * 1024;
const MOST_FILES = 2000;

/** A working tree, noted cheaply enough for every prompt: HEAD, and the blob (or absence) of each small edited file. */
export interface TreeManifest {
  head: string | null;
  files: [path: RawPath, blob: string | null][];
}

export function manifestOf({ root, head, changes, uncertain }: TreeStatus): TreeManifest {
  const edited = [...new Set([...changes.keys(), ...uncertain])];
  // `--stdin-paths` reads lines, and unquotes one that starts with a quote.
  const paths = edited.filter((path) => !/^"|[\r\n]/.test(path)).slice(0, MOST_FILES);
  const stats = new Map(paths.map((path) => [path, statOf(root, path)]));
  const gone = paths.filter((path) => !stats.get(path));
  const small = paths.filter(
    (path) => stats.get(path)?.isFile() && (stats.get(path)?.size ?? 0) <= LARGEST_FILE_BYTES,
  );
  const input = Buffer.from(`${small.join('\n')}\n`, 'latin1');
  const store = () =>
    gitBytes(['-c', 'core.safecrlf=false', 'hash-object', '-w', '--stdin-paths'], { cwd: root, input });
  const blobs = small.length > 0 ? store().toString().split('\n') : [];
  return { head, files: [...small, ...gone].map((path, index) => [path, blobs[index] || null]) };
}

/** The tree that a turn's work is compared with. Null in a repository that has nothing to compare with. */
export function startTreeOf(
  worktree: Worktree,
  folder: string,
  manifests: Record<string, TreeManifest> = {},
): string | null {
  const own = manifests[folder];
  const head = commitOf(worktree, 'HEAD');
  const noted = (own ?? Object.values(manifests)[0])?.head;
  const fork = noted && head ? forkOf(worktree, noted, head) : null;
  if (own && (own.head === null || own.head === fork)) return treeFrom(worktree, own);
  // In another worktree or on another branch, what differs from the noted tree is not all the agent's doing.
  const base = fork ?? head;
  return base && treeOf(worktree, base);
}

function forkOf(worktree: Worktree, one: string, other: string): string | null {
  return one === other ? one : worktree.ask(['merge-base', one, other]);
}

function treeFrom(worktree: Worktree, { head, files }: TreeManifest): string {
  if (head && files.length === 0) return treeOf(worktree, head);
  return withScratchIndex(null, (index) => {
    if (head) worktree.run(['read-tree', head], { index });
    const entries = files.flatMap(([path, blob]) => {
      if (blob) return [{ path, mode: '100644', oid: blob }];
      return head ? [{ path, mode: ABSENT, oid: '0'.repeat(head.length) }] : [];
    });
    setEntries(worktree, entries, index);
    return worktree.run(['write-tree'], { index });
  });
}
