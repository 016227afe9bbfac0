// Where the file system ignores case, git finds `a.txt` after it has become `A.txt`, and sees no change.
// Only the listing of its folder shows the rename.
import { readdirSync, renameSync } from 'node:fs';
import { hasCode } from '../errors.ts';
import { foldersAbove, isBehindLink, onDisk, type RawPath, statOf, toText } from '../git/raw-path.ts';

/** Asks the disk, since `core.ignoreCase` tells only of the one on which the repository was made. */
export function ignoresCase(root: string): boolean {
  return statOf(root, '.GIT') !== undefined;
}

export function foldCase(path: RawPath): string {
  return composed(path).toLowerCase();
}

/** For each of these paths that the disk spells in another case, that spelling. */
export function findRespelled(root: string, paths: readonly RawPath[]): Map<RawPath, RawPath> {
  const folders = new Map<RawPath, { spelling: RawPath; names: Set<RawPath> }>();
  const spell = (path: RawPath): RawPath => {
    const at = path.lastIndexOf('/') + 1;
    const [above, name] = [path.slice(0, at), path.slice(at)];
    const folder = folders.get(above) ?? {
      spelling: above && `${spell(above.slice(0, -1))}/`,
      names: listNames(root, above),
    };
    folders.set(above, folder);
    if (folder.names.has(name) || !statOf(root, path)) return folder.spelling + name;
    const folded = foldCase(name);
    const found = [...folder.names].find((other) => foldCase(other) === folded) ?? name;
    return folder.spelling + (composed(found) === composed(name) ? name : found);
  };
  return new Map(
    paths
      .map((path): [RawPath, RawPath] => [path, spell(path)])
      .filter(([path, spelling]) => spelling !== path && statOf(root, path) && !isBehindLink(root, path)),
  );
}

/** Renames files, and the folders above them, until the disk spells these paths as they are given. */
export function respell(root: string, paths: readonly RawPath[]): void {
  const wrong = [...findRespelled(root, paths).keys()];
  for (const path of [...foldersAbove(wrong), ...wrong]) {
    const spellingNow = () => findRespelled(root, [path]).get(path);
    const spelling = spellingNow();
    if (spelling === undefined) continue;
    renameSync(onDisk(root, spelling), onDisk(root, path));
    if (spellingNow() === undefined) continue;
    // Linux takes the two names for one file and does nothing, so the rename goes by way of a third.
    let detour = `${path}~`;
    while (statOf(root, detour)) detour += '~';
    renameSync(onDisk(root, spelling), onDisk(root, detour));
    renameSync(onDisk(root, detour), onDisk(root, path));
  }
}

function listNames(root: string, folder: RawPath): Set<RawPath> {
  try {
    return new Set(readdirSync(onDisk(root, folder), 'latin1'));
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP')) return new Set();
    throw error;
  }
}

/** macOS may list an accent apart from its letter, which is no rename. */
function composed(name: RawPath): string {
  return toText(name).normalize('NFC');
}
