import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode } from '../../errors.ts';
import { MOST_WORKSPACES, poolsFolder, slotsOf } from '../../workspace/pool/slots.ts';
import type { DiagnosisDetail } from './diagnosis.ts';

const BLOCK_BYTES = 512;

/** How much of the disk a repository's workspaces take, if it has any. */
export function diagnosePool(checkout: string): DiagnosisDetail[] {
  const made = existsSync(poolsFolder()) ? slotsOf(checkout).filter(({ root }) => existsSync(root)) : [];
  if (!made[0]) return [];
  const pool = dirname(made[0].folder);
  const megabytes = bytesUnder(pool, new Set()) / 1e6;
  const size = megabytes < 1000 ? `${Math.ceil(megabytes)} MB` : `${(megabytes / 1000).toFixed(1)} GB`;
  return [
    { status: 'ok', finding: `${made.length} of at most ${MOST_WORKSPACES}, with ${size} in ${pool}.` },
  ];
}

/** Like `du`, it follows no symbolic link, and counts a file with several hard links once. */
function bytesUnder(path: string, linked: Set<number>): number {
  try {
    const stats = lstatSync(path);
    const own = stats.blocks * BLOCK_BYTES;
    if (stats.isDirectory())
      return readdirSync(path).reduce((sum, name) => sum + bytesUnder(`${path}/${name}`, linked), own);
    if (linked.has(stats.ino)) return 0;
    if (stats.nlink > 1) linked.add(stats.ino);
    return own;
  } catch (error) {
    // A run may be at work there.
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES')) return 0;
    throw error;
  }
}
