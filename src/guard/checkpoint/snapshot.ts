import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addEdits, addFiles, isFile } from '../../git/add-edits.ts';
import { isRoot } from '../../git/find-root.ts';
import { readIndex, setEntries, updatePaths, withScratchIndex } from '../../git/index-file.ts';
import { isOtherWorktree } from '../../git/project-key.ts';
import { isBehindLink, isFolder, type RawPath, statOf } from '../../git/raw-path.ts';
import type { TreeChange, TreeEntry } from '../../git/trees.ts';
import { ABSENT, commitOf, diffTrees, GITLINK, movesLink, treeOf } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { findRespelled } from '../name-case.ts';
import { storageOf } from '../storage.ts';
import { listFilledSubmodules } from '../submodules/empty-submodules.ts';
import { listStagedLinks, type StagedLink } from '../submodules/staged-links.ts';
import { type Checkpoint, openSubmodule } from './checkpoint.ts';
import { ignoredFolderLinks } from './ignore-rules.ts';

interface Snapshot {
  tree: string;
  /** Dirty submodules and new repositories. The tree has a stand-in for each, and cannot be committed. */
  uncommittable: RawPath[];
  /** Submodules whose folders lag behind what the agent staged. It cannot be committed with those either. */
  stale: RawPath[];
}

/** The work as it would be committed: without what was ignored at the start, or is ignored now. */
export function takeSnapshot(worktree: Worktree, checkpoint: Checkpoint): Snapshot {
  return withScratchIndex(storageOf(worktree, checkpoint.id).snapshotIndex, (index) => {
    const stale = updateTrackedFiles(worktree, checkpoint, index)
      .filter(({ isStale }) => isStale)
      .map(({ path }) => path);
    const visible = dropNewlyIgnored(worktree, index, listCreated(worktree, checkpoint, index));
    const folderLinks = new Set(ignoredFolderLinks(worktree, visible));
    const created = visible.filter((path) => !folderLinks.has(path));
    addFiles(worktree, created, index);
    const standIns = [
      ...created.filter((path) => !isFile(path)).map((path) => standIn(path.slice(0, -1), checkpoint.tree)),
      ...dirtySubmodules(worktree, checkpoint),
      ...listFilledSubmodules(worktree, checkpoint)
        .filter(({ isDirty }) => isDirty)
        .map(({ path }) => standIn(path, checkpoint.tree)),
    ];
    setEntries(worktree, standIns, index);
    const tree = worktree.run(['write-tree'], { index });
    // Git itself makes a link of a repository that took the place of a file.
    const newLinks = diffTrees(worktree, checkpoint.tree, tree).filter(
      ({ mode, oldMode }) => mode === GITLINK && oldMode !== GITLINK,
    );
    return { tree, stale, uncommittable: [...new Set([...standIns, ...newLinks].map(({ path }) => path))] };
  });
}

/** The work that a rollback removes, and so must save: all that was not ignored at the start. */
export function snapshotEverything(worktree: Worktree, checkpoint: Checkpoint): string {
  return withScratchIndex(storageOf(worktree, checkpoint.id).snapshotIndex, (index) => {
    updateTrackedFiles(worktree, checkpoint, index);
    addFiles(worktree, listCreated(worktree, checkpoint, index), index);
    return worktree.run(['write-tree'], { index });
  });
}

/** New paths that the rules at the start do not ignore. A repository is one path that ends in a slash. */
export function listCreated(worktree: Worktree, { id }: Checkpoint, index?: string): RawPath[] {
  const { ignoreRules, snapshotIndex } = storageOf(worktree, id);
  return worktree
    .fields(['ls-files', '-z', '--others', '-X', ignoreRules], { index: index ?? snapshotIndex })
    .filter((path) => !isOtherWorktree(worktree.root, path));
}

/** Files that a sparse checkout left out at the start, and that are there now. */
export function listNoLongerSparse({ root }: Worktree, { flagged, files }: Checkpoint): RawPath[] {
  if (flagged.length === 0) return [];
  const present = new Set(files.map(({ path }) => path));
  return flagged
    .filter(({ path, skipWorktree }) => skipWorktree && !present.has(path))
    .map(({ path }) => path)
    .filter((path) => statOf(root, path)?.isDirectory() === false && !isBehindLink(root, path));
}

/** The files whose names changed only in case during the run, each with its new path. */
export function listCaseRenames(worktree: Worktree, { files, spellings }: Checkpoint): Map<RawPath, RawPath> {
  if (!spellings) return new Map();
  const paths = new Set(files.map(({ path }) => path));
  const respelled = [...findRespelled(worktree.root, [...paths])].filter(([, now]) => !paths.has(now));
  // A spelling that the disk had from the start is the person's affair, unless the agent has staged it.
  const atStart = new Map(spellings);
  const staged = new Set(respelled.length > 0 ? worktree.fields(['ls-files', '-z']) : []);
  return new Map(respelled.filter(([path, now]) => atStart.get(path) !== now || staged.has(now)));
}

function applyCaseRenames(worktree: Worktree, checkpoint: Checkpoint, index: string): void {
  const renames = listCaseRenames(worktree, checkpoint);
  if (renames.size === 0) return;
  const entries = readIndex(worktree, index).filter(({ path }) => renames.has(path));
  const removed = entries.map((entry) => ({ ...entry, mode: ABSENT }));
  const added = entries.map((entry) => ({ ...entry, path: renames.get(entry.path) ?? entry.path }));
  setEntries(worktree, [...removed, ...added], index);
}

function updateTrackedFiles(worktree: Worktree, checkpoint: Checkpoint, index: string): StagedLink[] {
  applyCaseRenames(worktree, checkpoint, index);
  updatePaths(worktree, ['--no-skip-worktree'], listNoLongerSparse(worktree, checkpoint), index);
  addEdits(
    worktree,
    [...checkpoint.submodules, ...checkpoint.emptySubmodules].map(({ path }) => path),
    index,
  );
  const links = isIndexAsSaved(worktree, checkpoint) ? [] : listStagedLinks(worktree, checkpoint);
  setEntries(worktree, links, index);
  return links;
}

/** Most agents stage nothing, and comparing the bytes is quicker than asking git. */
function isIndexAsSaved(worktree: Worktree, { id }: Checkpoint): boolean {
  try {
    return readFileSync(join(worktree.gitDir, 'index')).equals(readFileSync(storageOf(worktree, id).index));
  } catch {
    return false;
  }
}

/** An agent that ignores `dist/` means it to stay out of the commit, unless it is in the real index. */
function dropNewlyIgnored(worktree: Worktree, index: string, created: RawPath[]): RawPath[] {
  const list = (flags: string[], from?: string) =>
    worktree.fields(['ls-files', '-z', '--exclude-standard', ...flags], { index: from });
  const visible = new Set(created.length > 0 ? list(['--others'], index) : []);
  const ignored = list(['--cached', '--ignored'], index);
  if (ignored.length === 0 && created.every((path) => visible.has(path))) return created;

  const tracked = new Set(list(['--cached', '--ignored']));
  updatePaths(
    worktree,
    ['--force-remove'],
    ignored.filter((path) => !tracked.has(path)),
    index,
  );
  return created.filter((path) => visible.has(path) || tracked.has(path));
}

function dirtySubmodules(worktree: Worktree, { submodules }: Checkpoint): TreeEntry[] {
  return submodules.flatMap((submodule) => {
    const { path, checkpoint } = submodule;
    if (!isFolder(worktree.root, path)) return [];
    const inner = openSubmodule(worktree, submodule);
    if (!existsSync(inner.gitDir)) return [standIn(path, checkpoint.tree)];
    const { tree, stale } = takeSnapshot(inner, checkpoint);
    // Without its `.git`, git would commit the link as it was, whatever the folder now holds.
    if (!isRoot(inner.root)) return [standIn(path, tree)];
    const head = commitOf(inner, 'HEAD');
    const expected = head === checkpoint.baseline ? checkpoint.tree : head && treeOf(inner, head);
    return tree === expected && stale.length === 0 ? [] : [standIn(path, tree)];
  });
}

function standIn(path: RawPath, oid: string): TreeEntry {
  return { path, mode: GITLINK, oid };
}

/** How two snapshots differ, file by file, in submodules too. */
export function compareSnapshots(
  worktree: Worktree,
  checkpoint: Checkpoint,
  from: string,
  to: string,
): TreeChange[] {
  return diffTrees(worktree, from, to).flatMap((change) => {
    const within = movesLink(change) ? changesWithin(worktree, checkpoint, change) : [];
    return within.length > 0 ? within : [change];
  });
}

/** A submodule's entry names its commit or, as a stand-in, the tree of its files. */
function changesWithin(
  parent: Worktree,
  { submodules }: Checkpoint,
  { path, oldOid, oid }: TreeChange,
): TreeChange[] {
  const submodule = submodules.find((each) => each.path === path);
  if (!submodule || !isFolder(parent.root, path)) return [];
  const inner = openSubmodule(parent, submodule);
  const { checkpoint } = submodule;
  const filesOf = (entry: string) =>
    entry === checkpoint.baseline
      ? checkpoint.tree
      : inner.ask(['rev-parse', '--quiet', '--verify', `${entry}^{tree}`]);
  const [from, to] = [filesOf(oldOid), filesOf(oid)];
  if (from === null || to === null) return [];
  return compareSnapshots(inner, checkpoint, from, to).map((change) => ({
    ...change,
    path: `${path}/${change.path}`,
  }));
}
