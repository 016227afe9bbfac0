import { readdirSync, type Stats, statSync } from 'node:fs';
import { relative } from 'node:path';
import { hasCode } from '../../errors.ts';
import { foldersAbove, onDisk, type RawPath } from '../../git/raw-path.ts';
import { InputMatch, isExclusion } from './input-patterns.ts';

/** Links can lead to the whole disk, or to one folder by countless ways. */
const MOST_ENTRIES_BEHIND_LINKS = 50_000;
/** These change when git or Python merely reads the files beside them. */
const SKIPPED = new Set(['.git', '__pycache__']);

export interface FoundInputs {
  /** From the top of the repository. */
  files: { path: RawPath; isLinked: boolean }[];
  /** The submodules and other repositories that the search entered, each ending in a slash. */
  repositories: RawPath[];
  /** False if a part could not be searched, or if a pattern matches nothing, which may be a typo. */
  isComplete: boolean;
}

/** Where a search stands. */
interface Place {
  /** Empty, or ending in a slash. */
  folder: RawPath;
  match: InputMatch;
  /** Identifies the folder behind each link on the way here. */
  linksTaken: string[];
  /** Whether all that is here is wanted, and not only the way to something further down. */
  isWanted: boolean;
}

/**
 * Searches the disk for the files that a gate's `inputs` name, since git would not look behind a link.
 * With `within`, it searches only at and below those paths.
 */
export function findInputs(
  root: string,
  projectFolder: string,
  inputs: readonly string[],
  within?: readonly RawPath[],
): FoundInputs {
  const found: FoundInputs = { files: [], repositories: [], isComplete: true };
  const [wanted, aboveWanted] = [new Set(within), foldersAbove(within ?? [])];
  const matches = new Set<InputMatch>();
  let entriesBehindLinks = 0;

  const search = (place: Place): void => {
    const { folder, linksTaken } = place;
    const isBehindLink = linksTaken.length > 0;
    const entries = readdirSync(onDisk(root, folder), { encoding: 'latin1', withFileTypes: true });
    if (isBehindLink) entriesBehindLinks += entries.length;
    for (const entry of entries) {
      const { name } = entry;
      const path = folder + name;
      if (name === '.git' && folder !== '' && !isBehindLink) found.repositories.push(folder);
      const isWanted = place.isWanted || wanted.has(path);
      if (SKIPPED.has(name) || !(isWanted || aboveWanted.has(path))) continue;
      const match = place.match.descend(name);
      if (match.isDeadEnd) continue;

      try {
        const isLink = entry.isSymbolicLink();
        const target = isLink ? follow(root, path) : undefined;
        if (entry.isDirectory()) search({ folder: `${path}/`, match, linksTaken, isWanted });
        else if (target?.isDirectory()) {
          const identity = `${target.dev} ${target.ino}`;
          if (linksTaken.includes(identity) || entriesBehindLinks > MOST_ENTRIES_BEHIND_LINKS)
            found.isComplete = false;
          else search({ folder: `${path}/`, match, linksTaken: [...linksTaken, identity], isWanted: true });
        } else if (match.patterns.length > 0) {
          matches.add(match);
          // What a pipe or a device will give cannot be known. A link that leads nowhere is known to be absent.
          if (isLink ? (target?.isFile() ?? true) : entry.isFile())
            found.files.push({ path, isLinked: isLink || isBehindLink });
          else found.isComplete = false;
        }
      } catch {
        // It may not be read, or it has just been removed.
        found.isComplete = false;
      }
    }
  };

  const match = InputMatch.of(inputs, relative(root, projectFolder));
  search({ folder: '', match, linksTaken: [], isWanted: within === undefined });
  const matched = new Set([...matches].flatMap(({ patterns }) => patterns));
  const isEachMatched = matched.size > 0 && inputs.every((input) => isExclusion(input) || matched.has(input));
  return { ...found, isComplete: found.isComplete && isEachMatched };
}

function follow(root: string, link: RawPath): Stats | undefined {
  try {
    return statSync(onDisk(root, link));
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP')) return undefined;
    throw error;
  }
}
