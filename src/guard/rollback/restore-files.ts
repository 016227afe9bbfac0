import {
  chmodSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { readBlobs } from '../../git/blobs.ts';
import { copyIndex } from '../../git/index-file.ts';
import { onDisk, parentsOf, type RawPath, statOf, toText } from '../../git/raw-path.ts';
import type { Worktree } from '../../git/worktree.ts';
import type { Checkpoint } from '../checkpoint/checkpoint.ts';
import { alteredFiles } from '../checkpoint/inventory.ts';
import { listFoldersWithoutFiles } from '../checkpoint/save-files.ts';
import { removeIfEmpty, setAside } from '../move-files.ts';
import { respell } from '../name-case.ts';
import { storageOf } from '../storage.ts';

/** Writes back each file that differs from the checkpoint, and no other. Returns notes. */
export function restoreFiles(worktree: Worktree, checkpoint: Checkpoint): string[] {
  const { root } = worktree;
  const altered = alteredFiles(worktree, checkpoint.files);
  const notes: string[] = [];
  const makeRoom = (path: RawPath) => {
    notes.push(...makeFolders(worktree, checkpoint, parentsOf(path)));
    const stats = statOf(root, path);
    if (stats?.isFile() || stats?.isSymbolicLink()) unlinkSync(onDisk(root, path));
    else if (stats && !removeIfEmpty(root, path)) {
      notes.push(setAside(root, path, storageOf(worktree, checkpoint.id).keptFiles));
    }
    return onDisk(root, path);
  };

  for (const [{ path, permissions }, bytes] of readBlobs(
    worktree,
    altered.filter((file) => file.kind === 'bytes'),
  )) {
    const target = makeRoom(path);
    writeFileSync(target, bytes, { mode: permissions, flush: true });
    chmodSync(target, permissions);
  }
  for (const { path, target } of altered.filter((file) => file.kind === 'link')) {
    symlinkSync(Buffer.from(target, 'latin1'), makeRoom(path));
  }
  // Last, since git reads the `.gitattributes` that were just put back.
  const checkouts = altered.filter(({ kind }) => kind === 'checkout').map(({ path }) => path);
  checkouts.forEach(makeRoom);
  const index = storageOf(worktree, checkpoint.id).snapshotIndex;
  worktree.feed(['checkout-index', '--force', '-z', '--stdin'], checkouts, { index });
  if (checkpoint.spellings) {
    const spellings = new Map(checkpoint.spellings);
    respell(
      root,
      checkpoint.files.map(({ path }) => spellings.get(path) ?? path),
    );
  }
  return notes;
}

/** Removes the empty folders that the run made, and makes those that it removed. */
export function restoreFolders(worktree: Worktree, checkpoint: Checkpoint): void {
  const old = new Set(checkpoint.bareFolders);
  const made = new Set(
    listFoldersWithoutFiles(worktree, checkpoint.id, checkpoint.ignored).filter((path) => !old.has(path)),
  );
  for (const folder of made) {
    const path = folder.slice(0, -1);
    if (!made.has(`${parentsOf(path).at(-1)}/`)) removeIfEmpty(worktree.root, path);
  }
  for (const folder of old) makeFolders(worktree, checkpoint, parentsOf(folder));
}

/** Makes each of these a real folder, so that nothing is written through a link that stands in its place. */
export function makeFolders(worktree: Worktree, { id }: Checkpoint, folders: readonly RawPath[]): string[] {
  const notes: string[] = [];
  for (const folder of folders) {
    const stats = statOf(worktree.root, folder);
    if (stats?.isDirectory()) continue;
    if (stats) notes.push(setAside(worktree.root, folder, storageOf(worktree, id).keptFiles));
    mkdirSync(onDisk(worktree.root, folder));
  }
  return notes;
}

/** Puts back the very index file, and with it every partly staged file and every flag. */
export function restoreIndex(worktree: Worktree, { id }: Checkpoint): void {
  const index = join(worktree.gitDir, 'index');
  copyIndex(storageOf(worktree, id).index, `${index}.lock`);
  if (existsSync(`${index}.lock`)) renameSync(`${index}.lock`, index);
  else rmSync(index, { force: true });
}

/** Removes the locks that a killed git leaves on what belongs to this working tree alone. */
export function removeStaleGitLocks(worktree: Worktree, { id, refs }: Checkpoint): void {
  const { gitDir, commonDir } = worktree;
  const shared = [storageOf(worktree, id).attempt, ...(refs.branch === null ? [] : [toText(refs.branch)])];
  const locked = [join(gitDir, 'index'), join(gitDir, 'HEAD'), ...shared.map((ref) => join(commonDir, ref))];
  for (const lock of locked.map((file) => `${file}.lock`)) if (existsSync(lock)) rmSync(lock);
}
