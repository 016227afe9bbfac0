import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addEdits, addFiles, isFlagged, revealEdits, submodulesAmong } from '../../git/add-edits.ts';
import { copyIndex, readIndex, withScratchIndex } from '../../git/index-file.ts';
import { foldersAbove, listFolders, type RawPath, statOf } from '../../git/raw-path.ts';
import { diffTrees, GITLINK, treeOf } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { storageOf } from '../storage.ts';
import { emptySubmodulesAmong } from '../submodules/empty-submodules.ts';
import { freezeIgnoreRules, type PathStatus } from './ignore-rules.ts';
import { type SavedFile, takeInventory } from './inventory.ts';

/** Records the index, the ignore rules and the files; or, given a commit to rewind to, a clean checkout of that. */
export function saveFiles(worktree: Worktree, id: string, status: PathStatus, rewindTo: string | null) {
  const { index: savedIndex, snapshotIndex: index, ignoreRules } = storageOf(worktree, id);
  saveIndex(worktree, savedIndex);
  copyIndex(savedIndex, index);
  const tracked = readIndex(worktree, index);
  const paths = tracked.map(({ path }) => path);
  writeFileSync(ignoreRules, freezeIgnoreRules(worktree, paths, status), 'latin1');
  const flagged = tracked.filter(isFlagged);
  const mayDiffer = revealEdits(worktree, flagged, index) || status.dirty.length > 0;

  let stagedTree = withScratchIndex(savedIndex, (copy) => worktree.run(['write-tree'], { index: copy }));
  let tree = stagedTree;
  if (mayDiffer) {
    addEdits(worktree, submodulesAmong(worktree, tracked), index);
    const untracked = worktree.fields(['ls-files', '-z', '--others', '-X', ignoreRules], { index });
    addFiles(worktree, untracked, index);
    tree = worktree.run(['write-tree'], { index });
  }

  const rewound = new Set<RawPath>();
  if (rewindTo !== null) {
    for (const { path } of diffTrees(worktree, tree, rewindTo)) rewound.add(path);
    for (const each of [savedIndex, index]) worktree.run(['read-tree', '--reset', rewindTo], { index: each });
    tree = treeOf(worktree, rewindTo);
    stagedTree = tree;
  }

  const entries = mayDiffer || rewound.size > 0 ? readIndex(worktree, index) : tracked;
  const blobs = entries.filter(({ mode }) => mode !== GITLINK);
  const onDisk = blobs.filter(({ path }) => !rewound.has(path));
  const toCheckOut = blobs
    .filter(({ path }) => rewound.has(path))
    .map(({ path }): SavedFile => ({ kind: 'checkout', path, stamp: null }));
  const { files, stored } = takeInventory(worktree, onDisk);
  const gitlinks = submodulesAmong(worktree, entries);
  const emptySubmodules = emptySubmodulesAmong(worktree, id, entries);
  return { tree, stagedTree, flagged, files: files.concat(toCheckOut), stored, gitlinks, emptySubmodules };
}

function saveIndex(worktree: Worktree, index: string): void {
  copyIndex(join(worktree.gitDir, 'index'), index);
  // Half of a split index is in a file that git may expire while the agent works.
  if (readdirSync(worktree.gitDir).some((name) => name.startsWith('sharedindex.')))
    worktree.run(['update-index', '--no-split-index'], { index });
}

/** The folders that hold none of the checkpoint's files, outermost first, each ending in a slash. */
export function listFoldersWithoutFiles(
  worktree: Worktree,
  id: string,
  ignored: readonly RawPath[],
): RawPath[] {
  const { ignoreRules, snapshotIndex } = storageOf(worktree, id);
  const skipped = new Set(ignored);
  // Git names only the outermost.
  const withInner = (folder: RawPath): RawPath[] => {
    const inner = listFolders(worktree.root, folder).filter((path) => !skipped.has(path));
    return [folder, ...inner.flatMap(withInner)];
  };
  return worktree
    .fields(['ls-files', '-z', '--others', '--directory', '-X', ignoreRules], { index: snapshotIndex })
    .filter((path) => path.endsWith('/'))
    .flatMap(withInner);
}

/** Git does not notice a `.git` in a folder whose files it tracks. */
export function listInnerRepositories({ root }: Worktree, files: readonly SavedFile[]): RawPath[] {
  const folders = foldersAbove(files.map(({ path }) => path));
  return Array.from(folders, (folder) => `${folder}/.git`).filter((path) => statOf(root, path));
}
