import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gitFolderOf } from './find-root.ts';
import type { RawPath } from './raw-path.ts';
import { queryRecords } from './run-git.ts';

// The layout is that of gitformat-index(5), in versions 2 to 4, with SHA-1.
const HEADER_BYTES = 12;
const CHECKSUM_BYTES = 20;
const MODE_AT = 24;
const SUBMODULE = 0o160000;
const LINK = 0o120000;
const FLAGS_AT = 60;
const ASSUME_UNCHANGED = 0x8000;
const EXTENDED = 0x4000;
const NAME_LENGTH = 0x0fff;
const SKIP_WORKTREE = 0x4000;

export const ENV_FILE_PREFIX = '.env';

/** The files in the index that need a closer look. */
export interface IndexScan {
  /** Those marked assume-unchanged or skip-worktree, and submodules, which it calls clean even when emptied. */
  hidden: RawPath[];
  /** Those marked skip-worktree, which a sparse checkout leaves off the disk. */
  skipped: RawPath[];
  /** At least those whose time in the index is as late as the second asked about. Git compares whole seconds. */
  recent: RawPath[];
  /** The symbolic links. Git does not look at what they lead to. */
  links: RawPath[];
  /** At least those named `.env*`, which tells them from the ignored files of such a name. */
  trackedEnvFiles: RawPath[];
}

/** Reads the index file itself, which spares every turn a process. Its rarer forms are left to git. */
export async function scanIndex(root: string, sinceMs: number): Promise<IndexScan> {
  const scan = scanFile(join(gitFolderOf(root), 'index'), Math.floor(sinceMs / 1000));
  if (scan) return scan;
  const tagged = await queryRecords(['ls-files', '-z', '-v', '--stage', '--full-name'], root);
  const paths = (records: string[]) => records.map((record) => record.slice(record.indexOf('\t') + 1));
  // `S` tags skip-worktree, and lower case assume-unchanged.
  return {
    hidden: paths(tagged.filter((record) => /^([Sa-z]|. 160000)/.test(record))),
    skipped: paths(tagged.filter((record) => /^[Ss]/.test(record))),
    recent: paths(tagged),
    links: paths(tagged.filter((record) => /^. 120000/.test(record))),
    trackedEnvFiles: paths(tagged.filter((record) => record.includes(ENV_FILE_PREFIX))),
  };
}

/** Null if there is no index yet, or it is split, sparse or of SHA-256 ids. */
function scanFile(path: string, sinceSecond: number): IndexScan | null {
  try {
    return scanBytes(readFileSync(path), sinceSecond);
  } catch {
    return null;
  }
}

function scanBytes(index: Buffer, sinceSecond: number): IndexScan | null {
  const view = new DataView(index.buffer, index.byteOffset, index.length);
  const version = view.getUint32(4);
  if (![2, 3, 4].includes(version)) return null;
  const scan: IndexScan = { hidden: [], skipped: [], recent: [], links: [], trackedEnvFiles: [] };
  let at = HEADER_BYTES;
  // One search through the bytes costs less than a look at every name.
  let envAt = index.indexOf(ENV_FILE_PREFIX);
  let shortened: { name: RawPath; end: number } | null = null;

  for (let left = view.getUint32(8); left > 0; left--) {
    const flags = view.getUint16(at + FLAGS_AT);
    const moreFlags = flags & EXTENDED ? view.getUint16(at + FLAGS_AT + 2) : 0;
    const mode = view.getUint32(at + MODE_AT);
    const start = at + FLAGS_AT + (flags & EXTENDED ? 4 : 2);
    if (version === 4) shortened = readShortenedName(index, start, shortened?.name ?? '');
    const end = shortened?.end ?? start + (flags & NAME_LENGTH);
    if (index[end] !== 0 || (shortened && shortened.name.length !== (flags & NAME_LENGTH))) return null;

    const isHidden = flags & ASSUME_UNCHANGED || moreFlags & SKIP_WORKTREE || mode === SUBMODULE;
    const isRecent = view.getUint32(at) >= sinceSecond;
    const isEnvFile = shortened ? shortened.name.includes(ENV_FILE_PREFIX) : envAt !== -1 && envAt < end;
    if (isHidden || isRecent || isEnvFile || mode === LINK) {
      const name = shortened?.name ?? index.toString('latin1', start, end);
      if (isHidden) scan.hidden.push(name);
      if (moreFlags & SKIP_WORKTREE) scan.skipped.push(name);
      if (isRecent) scan.recent.push(name);
      if (mode === LINK) scan.links.push(name);
      if (isEnvFile) {
        scan.trackedEnvFiles.push(name);
        envAt = index.indexOf(ENV_FILE_PREFIX, end);
      }
    }
    // Before version 4, one to eight NULs pad an entry to a multiple of eight bytes.
    at = shortened ? end + 1 : at + ((end - at + 8) & ~7);
  }

  // Only an extension whose name starts with a capital leaves the entries meaning what they say.
  const checksumAt = index.length - CHECKSUM_BYTES;
  while (at < checksumAt && /[A-Z]/.test(index.toString('latin1', at, at + 1)))
    at += 8 + view.getUint32(at + 4);
  return at === checksumAt ? scan : null;
}

/** In version 4, which `feature.manyFiles` selects, an entry holds only what its name does not share with the last. */
function readShortenedName(index: Buffer, start: number, last: RawPath): { name: RawPath; end: number } {
  // How many bytes of the last name to drop is written seven bits at a time, as an offset in gitformat-pack(5) is.
  let at = start;
  let dropped = index.readUint8(at) & 0x7f;
  while (index.readUint8(at++) & 0x80) dropped = ((dropped + 1) << 7) | (index.readUint8(at) & 0x7f);
  const end = index.indexOf(0, at);
  return { name: last.slice(0, last.length - dropped) + index.toString('latin1', at, end), end };
}
