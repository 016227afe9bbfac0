import type { RawPath } from './raw-path.ts';
import type { Worktree } from './worktree.ts';

/** As a tree object spells it. */
export const FOLDER = '40000';

interface Entry {
  mode: string;
  oid: string;
}

/** What one folder holds, by name. */
export type Listing = Map<RawPath, Entry>;

/** A file that differs between two trees. A side is absent where there is no file. */
export interface Difference {
  path: RawPath;
  before?: Entry;
  after?: Entry;
}

const known = new WeakMap<Worktree, Map<string, Listing>>();

/** The folders that this process has read or written, by any name that git takes for them. Do not change a listing. */
export function knownListings(worktree: Worktree): Map<string, Listing> {
  const listings = known.get(worktree) ?? new Map<string, Listing>();
  known.set(worktree, listings);
  return listings;
}

/** How two trees differ, in git's order. Undefined unless every folder that differs is known. */
export function compareKnownTrees(worktree: Worktree, from: string, to: string): Difference[] | undefined {
  const listings = knownListings(worktree);
  const differences: Difference[] = [];
  const listingOf = (entry?: Entry) => (entry?.mode === FOLDER ? listings.get(entry.oid) : new Map());
  const fileOf = (entry?: Entry) => (entry?.mode === FOLDER ? undefined : entry);

  const compare = (path: RawPath, old?: Entry, now?: Entry): boolean => {
    if (old?.oid === now?.oid && old?.mode === now?.mode) return true;
    const [before, after] = [fileOf(old), fileOf(now)];
    if (before || after) differences.push({ path, before, after });
    const [one, other]: (Listing | undefined)[] = [listingOf(old), listingOf(now)];
    if (!one || !other) return false;
    const names = [...new Set([...one.keys(), ...other.keys()])];
    return names.every((name) => compare(path ? `${path}/${name}` : name, one.get(name), other.get(name)));
  };
  if (!compare('', { mode: FOLDER, oid: from }, { mode: FOLDER, oid: to })) return undefined;
  return differences.sort((one, other) => (one.path < other.path ? -1 : 1));
}
