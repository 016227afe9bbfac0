import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gitFolderOf } from './find-root.ts';
import type { RawPath } from './raw-path.ts';
import { queryRecords } from './run-git.ts';

// The layout is that of gitformat-index(5), in versions 2 and 3, with SHA-1.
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

/** Null if there is no index yet, or it is in version 4, split, sparse or of SHA-256 ids. */
function scanFile(path: string, sinceSecond: number): IndexScan | null {
  try {
    return scanBytes(readFileSync(path), sinceSecond);
  } catch {
    return null;
  }
}

function scanBytes(index: Buffer, sinceSecond: number): IndexScan | null {
  const view = new DataView(index.buffer, index.byteOffset, index.length);
  if (![2, 3].includes(view.getUint32(4))) return null;
  const scan: IndexScan = { hidden: [], skipped: [], recent: [], links: [], trackedEnvFiles: [] };
  let at = HEADER_BYTES;
  // One search through the bytes costs less than a look at every name.
  let envAt = index.indexOf(ENV_FILE_PREFIX);

  for (let left = view.getUint32(8); left > 0; left--) {
    const flags = view.getUint16(at + FLAGS_AT);
    const moreFlags = flags & EXTENDED ? view.getUint16(at + FLAGS_AT + 2) : 0;
    const start = at + FLAGS_AT + (flags & EXTENDED ? 4 : 2);
    const end = start + (flags & NAME_LENGTH);
    if (index[end] !== 0) return null;
    if (flags & ASSUME_UNCHANGED || moreFlags & SKIP_WORKTREE || view.getUint32(at + MODE_AT) === SUBMODULE)
      scan.hidden.push(index.toString('latin1', start, end));
    if (moreFlags & SKIP_WORKTREE) scan.skipped.push(index.toString('latin1', start, end));
    if (view.getUint32(at) >= sinceSecond) scan.recent.push(index.toString('latin1', start, end));
    if (view.getUint32(at + MODE_AT) === LINK) scan.links.push(index.toString('latin1', start, end));
    if (envAt !== -1 && envAt < end) {
      scan.trackedEnvFiles.push(index.toString('latin1', start, end));
      envAt = index.indexOf(ENV_FILE_PREFIX, end);
    }
    // One to eight NULs pad an entry to a multiple of eight bytes.
    at += (end - at + 8) & ~7;
  }

  // Only an extension whose name starts with a capital leaves the entries meaning what they say.
  const checksumAt = index.length - CHECKSUM_BYTES;
  while (at < checksumAt && /[A-Z]/.test(index.toString('latin1', at, at + 1)))
    at += 8 + view.getUint32(at + 4);
  return at === checksumAt ? scan : null;
}
