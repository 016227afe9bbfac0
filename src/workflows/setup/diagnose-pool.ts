import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode, messageOf } from '../../errors.ts';
import { INCLUDE_FILE, listIgnored, readIncludeFile } from '../../workspace/pool/copy-ignored.ts';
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

/** Warns of each pattern in `.worktreeinclude` that names no file, which git takes without a word. */
export function diagnoseIncludes(checkout: string): DiagnosisDetail[] {
  let text: string;
  try {
    text = readIncludeFile(checkout) ?? '';
  } catch (error) {
    return [{ status: 'problem', finding: messageOf(error), cure: 'No workspace can be made until you do.' }];
  }
  return text.split(/\r?\n/).flatMap((line, index) => {
    const pattern = line.replace(/^\uFEFF| +$/g, '');
    if (/^(?:[#!]|\s*$)/.test(pattern) || listIgnored(checkout, [`--exclude=${pattern}`]).length > 0)
      return [];
    return {
      status: 'warning',
      finding: `${INCLUDE_FILE}:${index + 1}: ${JSON.stringify(pattern)} matches no untracked file, so it copies nothing.`,
      cure: 'Write it as in .gitignore: with "/" between folders, and with no "./", quotes, indentation or comment.',
    };
  });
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
