import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withScratchFolder } from '../process/scratch-folder.ts';
import { DAY_MS } from '../util/time.ts';
import { pathLines } from './blobs.ts';
import { FOLDER, knownListings, type Listing } from './listings.ts';
import { foldersAbove, type RawPath, toRaw } from './raw-path.ts';
import { git } from './run-git.ts';
import { ABSENT, type TreeEntry } from './trees.ts';
import type { Worktree } from './worktree.ts';

const TOP = '';
/** Old tools wrote these modes, and git reads them as today's. */
const OLD_MODES: Record<string, string> = { '040000': FOLDER, '100664': '100644' };

/** Git is asked for folders line by line, so a name with a line break in it needs an index. */
export function canEditTree(paths: readonly RawPath[]): boolean {
  return !paths.some((path) => /[\r\n]/.test(path));
}

/**
 * Writes the tree of a commit with these entries set, and returns its id. The mode `ABSENT` removes one. It reads and
 * writes only the folders above them, whereas an index would take time for every file of the repository.
 */
export function editTree(worktree: Worktree, commit: string, entries: readonly TreeEntry[]): string {
  // A folder is longer than any above it, so it is finished before them.
  const folders = [...foldersAbove(entries.map(({ path }) => path)), TOP].sort((a, b) => b.length - a.length);
  const listings = readListings(worktree, commit, folders);
  const placeOf = (path: RawPath) => {
    const slashAt = path.lastIndexOf('/');
    return { listing: listings.get(path.slice(0, Math.max(0, slashAt))), name: path.slice(slashAt + 1) };
  };
  for (const { path, mode, oid } of entries) {
    const { listing, name } = placeOf(path);
    if (mode !== ABSENT) listing?.set(name, { mode, oid });
    else if (listing?.get(name)?.mode !== FOLDER) listing?.delete(name);
  }

  const bodies: Buffer[] = [];
  const oids: string[] = [];
  for (const [folder, own] of listings) {
    const { listing, name } = placeOf(folder);
    if (own.size === 0 && folder !== TOP) {
      // A file may have taken the folder's place.
      if (listing?.get(name)?.mode === FOLDER) listing.delete(name);
      continue;
    }
    const body = spellListing(own);
    const oid = idOfTree(body, commit.length === 40 ? 'sha1' : 'sha256');
    if (folder !== TOP) listing?.set(name, { mode: FOLDER, oid });
    knownListings(worktree).set(oid, own);
    bodies.push(body);
    oids.push(oid);
  }
  const tree = String(oids.at(-1));
  // The tree that a turn starts from is mostly the one that the last stop stored, after the folders in it.
  if (isFreshlyStored(worktree, tree)) return tree;
  const written = storeTrees(worktree, bodies);
  if (written.join() !== oids.join())
    throw new Error('git gave a tree another id than the one that its parent names');
  return tree;
}

/** Git collects no loose object that is younger than two weeks, unless it is told to, and then it takes them all. */
function isFreshlyStored({ commonDir }: Worktree, oid: string): boolean {
  const stats = statSync(join(commonDir, 'objects', oid.slice(0, 2), oid.slice(2)), {
    throwIfNoEntry: false,
  });
  return stats !== undefined && stats.size > 0 && Date.now() - stats.mtimeMs < DAY_MS;
}

/** A copy of each folder's listing, in the order given. It is empty where the commit has no such folder. */
function readListings(
  worktree: Worktree,
  commit: string,
  folders: readonly RawPath[],
): Map<RawPath, Listing> {
  // The two sides of a change mostly edit the same folders of one commit.
  const known = knownListings(worktree);
  const unknown = folders.map((folder) => `${commit}:${folder}`).filter((name) => !known.has(name));
  if (unknown.length > 0) {
    const output = worktree.bytes(['cat-file', '--buffer', '--batch'], { input: `${unknown.join('\n')}\n` });
    let at = 0;
    for (const name of unknown) {
      const start = output.indexOf('\n', at) + 1;
      const [, oid = name, type, size] =
        /^(\w+) (\w+) (\d+)\n$/.exec(output.toString('latin1', at, start)) ?? [];
      if (type !== 'tree' && name === `${commit}:${TOP}`)
        throw new Error(`the commit ${commit} is missing from the repository`);
      const end = start + Number(size ?? 0);
      const listing: Listing =
        type === 'tree' ? parseListing(output.subarray(start, end), commit.length / 2) : new Map();
      known.set(name, listing).set(oid, listing);
      at = size === undefined ? start : end + 1;
    }
  }
  return new Map(folders.map((folder) => [folder, new Map(known.get(`${commit}:${folder}`))]));
}

/** Each entry of a tree object is a mode, a space, a name, a NUL and the bytes of an id. */
function parseListing(bytes: Buffer, oidBytes: number): Listing {
  const listing: Listing = new Map();
  for (let at = 0; at < bytes.length; ) {
    const nameAt = bytes.indexOf(' ', at) + 1;
    const oidAt = bytes.indexOf(0, nameAt) + 1;
    const mode = bytes.toString('latin1', at, nameAt - 1);
    listing.set(bytes.toString('latin1', nameAt, oidAt - 1), {
      mode: OLD_MODES[mode] ?? mode,
      oid: bytes.toString('hex', oidAt, oidAt + oidBytes),
    });
    at = oidAt + oidBytes;
  }
  return listing;
}

function spellListing(listing: Listing): Buffer {
  const rows = Array.from(listing, ([name, { mode, oid }]) => ({
    sortKey: mode === FOLDER ? `${name}/` : name,
    bytes: `${mode} ${name}\0${Buffer.from(oid, 'hex').toString('latin1')}`,
  }));
  rows.sort((one, other) => (one.sortKey < other.sortKey ? -1 : 1));
  return Buffer.from(rows.map(({ bytes }) => bytes).join(''), 'latin1');
}

/** The id that git will give a folder. Knowing it ahead lets one process store the folders of every depth. */
function idOfTree(body: Buffer, algorithm: string): string {
  const hash = process.getBuiltinModule('node:crypto').createHash(algorithm);
  return hash.update(`tree ${body.length}\0`).update(body).digest('hex');
}

/** `git mktree` would open every object that a folder names. These trees are only compared, so they wait for no disk. */
function storeTrees({ root }: Worktree, bodies: readonly Buffer[]): string[] {
  return withScratchFolder((folder) => {
    const files = bodies.map((body, at) => {
      const file = join(folder, `${at}`);
      writeFileSync(file, body);
      return toRaw(file);
    });
    const input = Buffer.from(pathLines(files), 'latin1');
    const args = ['hash-object', '-w', '-t', 'tree', '--literally', '--no-filters', '--stdin-paths'];
    return git(args, { cwd: root, input }).split('\n');
  });
}
