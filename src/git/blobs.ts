import type { RawPath } from './raw-path.ts';
import type { Worktree } from './worktree.ts';

const BATCH_BYTES = 32 * 1024 * 1024;

/** Stores files byte for byte, past every filter, and returns their object ids. */
export function storeExactly(worktree: Worktree, paths: readonly RawPath[]): string[] {
  return hashFiles(worktree, paths, ['-w']);
}

/** The object ids of the bytes on disk. */
export function hashFiles(worktree: Worktree, paths: readonly RawPath[], flags: string[] = []): string[] {
  if (paths.length === 0) return [];
  const input = pathLines(paths);
  return worktree.lines(['hash-object', ...flags, '--no-filters', '--stdin-paths'], { input });
}

/** The size of each object in bytes, or NaN for one that is missing. */
export function sizesOf(worktree: Worktree, oids: readonly string[]): number[] {
  if (oids.length === 0) return [];
  const input = `${oids.join('\n')}\n`;
  return worktree.lines(['cat-file', '--buffer', '--batch-check=%(objectsize)'], { input }).map(Number);
}

/** Pairs each item with its content, holding a bounded batch in memory. */
export function* readBlobs<T extends { oid: string }>(
  worktree: Worktree,
  items: readonly T[],
  sizes = sizesOf(
    worktree,
    items.map(({ oid }) => oid),
  ),
) {
  let batch: [T, number][] = [];
  let batchBytes = 0;
  for (const [at, item] of items.entries()) {
    const size = sizes[at] ?? Number.NaN;
    if (Number.isNaN(size))
      throw new Error(
        `the object ${item.oid} is missing from the repository; \`git fsck\` says what is damaged`,
      );
    batch.push([item, size]);
    batchBytes += size;
    if (batchBytes < BATCH_BYTES && at < items.length - 1) continue;
    yield* readBatch(worktree, batch);
    batch = [];
    batchBytes = 0;
  }
}

function* readBatch<T extends { oid: string }>(worktree: Worktree, batch: readonly [T, number][]) {
  const input = batch.map(([{ oid }]) => `${oid}\n`).join('');
  const output = worktree.bytes(['cat-file', '--buffer', '--batch'], { input });
  let offset = 0;
  for (const [item, size] of batch) {
    const start = output.indexOf('\n', offset) + 1;
    yield [item, output.subarray(start, start + size)] as const;
    offset = start + size + 1;
  }
}

/** The input for `--stdin-paths`, which has no `-z`, but reads C quoting. */
export function pathLines(paths: readonly RawPath[]): string {
  const octal = (character: string) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return paths.map((path) => `"${path.replace(/["\\\r\n]/g, octal)}"\n`).join('');
}
