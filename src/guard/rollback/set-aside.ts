import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { isFile } from '../../git/add-edits.ts';
import {
  foldersAbove,
  isBehindLink,
  isFolder,
  onDisk,
  type RawPath,
  statOf,
  toText,
} from '../../git/raw-path.ts';
import type { Worktree } from '../../git/worktree.ts';
import { type Checkpoint, openSubmodule } from '../checkpoint/checkpoint.ts';
import { selfIgnoringFolders } from '../checkpoint/ignore-rules.ts';
import { listInnerRepositories } from '../checkpoint/save-files.ts';
import { listCreated } from '../checkpoint/snapshot.ts';
import { moveToFreeName, setAside } from '../move-files.ts';
import { storageOf } from '../storage.ts';
import { listFilledSubmodules } from '../submodules/empty-submodules.ts';

/** Moves out of the tree what no commit can hold or should: new repositories, and the caches of tools. */
export function setAsideFolders(worktree: Worktree, checkpoint: Checkpoint): string[] {
  const { root } = worktree;
  const { keptRepositories, keptFiles } = storageOf(worktree, checkpoint.id);
  const created = listCreated(worktree, checkpoint);
  const oldFolders = foldersAbove(checkpoint.files.map(({ path }) => path).concat(checkpoint.ignored));
  const isNew = (folder: RawPath) => !oldFolders.has(folder.slice(0, -1));

  const repositories = [
    // In a folder that holds the person's files, only the `.git` is the agent's.
    ...created
      .filter((path) => !isFile(path))
      .map((path) => (isNew(path) ? path.slice(0, -1) : `${path}.git`)),
    ...listInnerRepositories(worktree, checkpoint.files).filter(
      (path) => !checkpoint.innerRepositories.includes(path) && !isBehindLink(root, path),
    ),
  ];
  const notes = repositories.map((path) => setAside(root, path, keptRepositories));
  for (const folder of selfIgnoringFolders(root, created).filter(isNew)) {
    if (statOf(root, folder)) setAside(root, folder.slice(0, -1), keptFiles);
  }
  for (const { path } of listFilledSubmodules(worktree, checkpoint)) {
    notes.push(setAside(root, path, statOf(root, `${path}/.git`) ? keptRepositories : keptFiles));
    mkdirSync(onDisk(root, path));
  }
  return notes;
}

export interface SetAside {
  folder: string;
  /** Where the files lie under it. */
  paths: string[];
}

/** Moves these files out of the tree, if they are new. Any of them may be a person's, so none replaces another. */
export function setAsideGateOutput(
  worktree: Worktree,
  checkpoint: Checkpoint,
  paths: readonly string[],
): SetAside {
  const folder = join(worktree.gitDir, 'qgate', 'litter');
  const unwanted = new Set(paths);
  const files = listNewFiles(worktree, checkpoint).filter((path) => unwanted.has(toText(path)));
  return { folder, paths: files.map((path) => toText(moveToFreeName(worktree.root, path, folder))) };
}

function listNewFiles(worktree: Worktree, checkpoint: Checkpoint): RawPath[] {
  const inSubmodules = checkpoint.submodules.flatMap((submodule) => {
    const inner = openSubmodule(worktree, submodule);
    const isReadable = isFolder(worktree.root, submodule.path) && existsSync(inner.gitDir);
    return isReadable
      ? listNewFiles(inner, submodule.checkpoint).map((path) => `${submodule.path}/${path}`)
      : [];
  });
  return [...listCreated(worktree, checkpoint).filter(isFile), ...inSubmodules];
}
