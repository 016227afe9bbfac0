import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs';
import { relative } from 'node:path';
import { hasCode } from '../../errors.ts';
import { onDisk, type RawPath } from '../../git/raw-path.ts';
import { descend, isExclusion, parseInputs, type Remainder } from './input-patterns.ts';

/** Links can lead to the whole disk, or to one folder by countless ways. */
const MOST_ENTRIES_BEHIND_LINKS = 50_000;
/** These change when git or Python merely reads the files beside them. */
const SKIPPED = new Set(['.git', '__pycache__']);

export interface FoundInputs {
  /** From the top of the repository, in a fixed order. */
  files: { path: RawPath; isLinked: boolean }[];
  /** The submodules and other repositories that the search entered, each ending in a slash. */
  repositories: RawPath[];
  /** False if a part could not be searched, or if a pattern matches nothing, which may be a typo. */
  isComplete: boolean;
}

/** Searches the disk for the files that a gate's `inputs` name. Git would not look behind a link. */
export function findInputs(root: string, projectFolder: string, inputs: readonly string[]): FoundInputs {
  const unmatched = new Set(inputs.filter((input) => !isExclusion(input)));
  const found: FoundInputs = { files: [], repositories: [], isComplete: unmatched.size > 0 };
  let entriesBehindLinks = 0;

  /** `linksTaken` identifies the folder behind each link on the way here. */
  const search = (folder: RawPath, remainders: Remainder[], linksTaken: string[]): void => {
    const entries = listFolder(root, folder);
    if (linksTaken.length > 0) entriesBehindLinks += entries.length;
    for (const entry of entries) {
      const { name } = entry;
      if (name === '.git' && folder !== '' && linksTaken.length === 0) found.repositories.push(folder);
      const left = SKIPPED.has(name) ? [] : descend(remainders, name);
      if (left.every(({ input }) => isExclusion(input))) continue;
      const matches = left.filter(({ segment }) => segment === undefined);
      if (matches.some(({ input }) => isExclusion(input))) continue;

      const path = folder + name;
      try {
        const isLink = entry.isSymbolicLink();
        const target = isLink ? follow(root, path) : undefined;
        if (entry.isDirectory()) search(`${path}/`, left, linksTaken);
        else if (target?.isDirectory()) {
          const identity = `${target.dev} ${target.ino}`;
          if (linksTaken.includes(identity) || entriesBehindLinks > MOST_ENTRIES_BEHIND_LINKS)
            found.isComplete = false;
          else search(`${path}/`, left, [...linksTaken, identity]);
        } else if (matches.length > 0) {
          for (const { input } of matches) unmatched.delete(input);
          // What a pipe or a device will give cannot be known. A link that leads nowhere is known to be absent.
          if (isLink ? (target?.isFile() ?? true) : entry.isFile())
            found.files.push({ path, isLinked: isLink || linksTaken.length > 0 });
          else found.isComplete = false;
        }
      } catch {
        // It may not be read, or it has just been removed.
        found.isComplete = false;
      }
    }
  };

  search('', parseInputs(inputs, relative(root, projectFolder)), []);
  return { ...found, isComplete: found.isComplete && unmatched.size === 0 };
}

function listFolder(root: string, folder: RawPath): Dirent[] {
  const entries = readdirSync(onDisk(root, folder), { encoding: 'latin1', withFileTypes: true });
  return entries.sort((one, other) => (one.name < other.name ? -1 : 1));
}

function follow(root: string, link: RawPath): Stats | undefined {
  try {
    return statSync(onDisk(root, link));
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP')) return undefined;
    throw error;
  }
}
