import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { addEdits, addFiles, isFlagged, revealEdits, submodulesAmong } from './add-edits.ts';
import { storeExactly } from './blobs.ts';
import { canEditTree, editTree } from './edit-tree.ts';
import { readIndex, setEntries, updatePaths, withScratchIndex } from './index-file.ts';
import { type RawPath, toRaw } from './raw-path.ts';
import { updateRefs } from './refs.ts';
import { filesAmong, hashAsCommitted, type Identified, identify, isLarge, standInFor } from './stand-ins.ts';
import { isUntracked, modeOnDisk, stagedEntryOf, type TreeStatus } from './status.ts';
import { ABSENT, commitOf, commitTree, type TreeEntry, treeOf } from './trees.ts';
import { Worktree } from './worktree.ts';

const SNAPSHOTS = 'refs/qgate/snapshots';
const KEPT = 100;

/**
 * Keeps the working tree under a ref that it returns. Nothing visible changes. Ignored files are left out, and so are
 * large untracked ones, which would stay in the repository at every version.
 */
export function saveSnapshot(root: string, id: string): string {
  const worktree = Worktree.open(root);
  const head = commitOf(worktree, 'HEAD');
  const tree = writeTree(worktree, { withStandIns: false });
  const commit = commitTree(worktree, tree, head ? [head] : [], `qgate snapshot ${id}\n`);
  const outdated = worktree
    .lines(['for-each-ref', '--sort=-committerdate', '--format=%(refname)', SNAPSHOTS])
    .slice(KEPT - 1);
  const ref = `${SNAPSHOTS}/${id}`;
  updateRefs(worktree, [
    [ref, commit],
    ...outdated.filter((old) => old !== ref).map((old): [string, null] => [old, null]),
  ]);
  return ref;
}

/** The files as a tree to compare with another. A large one that is not staged has a stand-in. A fresh `status` spares git a look at every file. */
export function treeOfFiles(worktree: Worktree, status?: TreeStatus): string {
  return (
    (status && treeOfPlainEdits(worktree, status)) ?? writeTree(worktree, { withStandIns: true, status })
  );
}

/** HEAD's tree with what a status lists, if that is only small regular files that were written or deleted, or is staged. */
function treeOfPlainEdits(worktree: Worktree, status: TreeStatus): string | undefined {
  const { root, head, changes, uncertain } = status;
  const isPlain =
    head !== null && uncertain.every((path) => changes.has(path) && !stagedEntryOf(status, path));
  if (!isPlain || !canEditTree([...changes.keys()])) return undefined;
  if (changes.size === 0) return treeOf(worktree, head);

  const files = new Map(filesAmong(root, uncertain).map((file) => [file.path, file]));
  const entries = new Map<RawPath, TreeEntry>();
  for (const path of changes.keys()) {
    const file = files.get(path);
    const { mode, oid } = stagedEntryOf(status, path) ?? { mode: modeOnDisk(status, path), oid: '' };
    // Whether git keeps a new file's executable bit depends on its settings.
    const isOdd = file && (isLarge(file) || (isUntracked(status, path) && file.stats.mode & 0o100));
    if (mode === undefined || isOdd || (oid === '' && (file ? !mode.startsWith('100') : mode !== ABSENT)))
      return undefined;
    entries.set(path, { path, mode, oid });
  }
  for (const [path, oid] of hashAsCommitted(root, [...files.values()], '-w'))
    entries.set(path, { path, mode: String(entries.get(path)?.mode), oid });
  return editTree(worktree, head, [...entries.values()]);
}

/** The tree that `git add -A` would stage, with the edits that git was told not to look for. */
function writeTree(
  worktree: Worktree,
  { withStandIns, status }: { withStandIns: boolean; status?: TreeStatus },
): string {
  const { root } = worktree;
  return withScratchIndex(join(worktree.gitDir, 'index'), (index) => {
    const list = (...flags: string[]) => worktree.fields(['ls-files', '-z', ...flags], { index });
    const replaceLarge = (paths: readonly RawPath[]) => {
      const large = filesAmong(root, paths).filter(isLarge);
      setStandIns(worktree, identify(root, large), index);
      return large.map(({ path }) => path);
    };

    const tracked = readIndex(worktree, index);
    revealEdits(worktree, tracked.filter(isFlagged), index);
    // The flag keeps `git add` from putting the file in its stand-in's place.
    if (withStandIns && (!status || filesAmong(root, status.uncertain).some(isLarge)))
      updatePaths(worktree, ['--assume-unchanged'], replaceLarge(list('--modified')), index);
    addEdits(worktree, submodulesAmong(worktree, tracked), index);

    const untracked = list('--others', '--exclude-standard');
    const replaced = new Set(
      withStandIns
        ? replaceLarge(untracked)
        : filesAmong(root, untracked)
            .filter(isLarge)
            .map(({ path }) => path),
    );
    addFiles(
      worktree,
      untracked.filter((path) => !replaced.has(path)),
      index,
    );
    return worktree.run(['write-tree'], { index });
  });
}

/** Puts a stand-in for each of these files in a scratch index. */
export function setStandIns(worktree: Worktree, files: readonly Identified[], index: string): void {
  // They are written to disk so that one process can store them all.
  const sources = files.map(([, id], at) => {
    const source = join(dirname(index), `stand-in-${at}`);
    writeFileSync(source, standInFor(id));
    return toRaw(source);
  });
  const oids = storeExactly(worktree, sources);
  setEntries(
    worktree,
    files.map(([path], at) => ({ path, mode: '100644', oid: oids[at] ?? '' })),
    index,
  );
}
