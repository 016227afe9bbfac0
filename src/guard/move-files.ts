import { cpSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '../errors.ts';
import { onDisk, parentsOf, type RawPath, statOf, toText } from '../git/raw-path.ts';

/** Moves a path to the same place under another folder, overwriting nothing. Returns a note. */
export function setAside(root: string, path: RawPath, keptFolder: string): string {
  let target = path;
  while (statOf(keptFolder, target)) target += '~';
  move(root, path, keptFolder, target);
  return `${JSON.stringify(toText(path))} was moved to ${JSON.stringify(join(keptFolder, toText(target)))}.`;
}

export function move(fromFolder: string, path: RawPath, toFolder: string, target: RawPath): void {
  mkdirSync(onDisk(toFolder, parentsOf(target).at(-1) ?? ''), { recursive: true });
  try {
    renameSync(onDisk(fromFolder, path), onDisk(toFolder, target));
  } catch (error) {
    // A linked worktree may lie on another file system than its git folder.
    if (!hasCode(error, 'EXDEV')) throw error;
    const source = join(fromFolder, toText(path));
    cpSync(source, join(toFolder, toText(target)), { recursive: true, verbatimSymlinks: true });
    rmSync(source, { recursive: true });
  }
}

/** Removes a file, and the folders above it that this leaves empty. */
export function removeFile(root: string, path: RawPath): void {
  unlinkSync(onDisk(root, path));
  for (const folder of parentsOf(path).reverse()) {
    if (readdirSync(onDisk(root, folder)).length > 0) return;
    rmdirSync(onDisk(root, folder));
  }
}

/** Removes a folder that holds nothing but empty folders, and says whether it did. */
export function removeIfEmpty(root: string, path: RawPath): boolean {
  if (!statOf(root, path)?.isDirectory()) return false;
  const names = readdirSync(onDisk(root, path), 'latin1');
  if (names.includes('.git')) return false;
  const isEmpty = names.map((name) => removeIfEmpty(root, `${path}/${name}`)).every(Boolean);
  if (isEmpty) rmdirSync(onDisk(root, path));
  return isEmpty;
}
