import {
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  unlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '../errors.ts';
import { onDisk, parentsOf, type RawPath, statOf, toText } from '../git/raw-path.ts';

const LARGEST_COMPARED_BYTES = 64 * 1024 * 1024;

/** Moves a path to the same place under another folder, overwriting nothing. Returns a note. */
export function setAside(root: string, path: RawPath, keptFolder: string): string {
  const target = moveToFreeName(root, path, keptFolder);
  return `${JSON.stringify(toText(path))} was moved to ${JSON.stringify(join(keptFolder, toText(target)))}.`;
}

/** The same, but returns its path under that folder. A name that is taken gets a number, as in `report.xml.~2~`. */
export function moveToFreeName(root: string, path: RawPath, keptFolder: string): RawPath {
  const names = path.split('/');
  let target = '';
  for (const [at, name] of names.entries()) {
    const isFree = (candidate: RawPath) => {
      const stats = statOf(keptFolder, candidate);
      if (!stats) return true;
      // A report that comes out the same every night is kept once.
      if (at === names.length - 1) return isSameFile(onDisk(root, path), onDisk(keptFolder, candidate));
      return stats.isDirectory();
    };
    const folder = at === 0 ? '' : `${target}/`;
    target = folder + name;
    for (let number = 2; !isFree(target); number++) target = `${folder}${name}.~${number}~`;
  }
  move(root, path, keptFolder, target);
  return target;
}

function isSameFile(one: Buffer, other: Buffer): boolean {
  const [first, second] = [lstatSync(one), lstatSync(other)];
  const mayBeSame = first.isFile() && first.mode === second.mode && first.size === second.size;
  return mayBeSame && first.size <= LARGEST_COMPARED_BYTES && readFileSync(one).equals(readFileSync(other));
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
