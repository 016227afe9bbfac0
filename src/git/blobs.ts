import type { RawPath } from './raw-path.ts';
import type { Worktree } from './worktree.ts';

const BATCH_BYTES = 32 * 1024 * 1024;
const SMALL_BATCH_BYTES = 1024 * 1024;
const READ_BATCH = ['cat-file', '--buffer', '--batch'];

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
  let batch: T[] = [];
  let batchBytes = 0;
  for (const [at, item] of items.entries()) {
    const size = sizes[at] ?? Number.NaN;
    if (Number.isNaN(size)) throw missingObject(item.oid);
    batch.push(item);
    batchBytes += size;
    if (batchBytes < BATCH_BYTES && at < items.length - 1) continue;
    yield* readBatch(worktree, batch);
    batch = [];
    batchBytes = 0;
  }
}

/** Like `readBlobs`, for the items that `choose` picks by their sizes. Most sets are small, and need only one process. */
export function readBlobsBySize<T extends { oid: string }>(
  worktree: Worktree,
  items: readonly T[],
  choose: (sized: [T, number][]) => [T, number][],
): Iterable<readonly [T, Buffer]> {
  if (items.length === 0) return [];
  const oids = items.map(({ oid }) => oid);
  const output = worktree.bytesUpTo(SMALL_BATCH_BYTES, READ_BATCH, { input: `${oids.join('\n')}\n` });
  const contents = new Map(output ? splitBatch(output) : []);
  const isWhole = oids.every((oid) => contents.has(oid));
  const sizes = isWhole ? oids.map((oid) => contents.get(oid)?.length) : sizesOf(worktree, oids);
  const chosen = choose(items.map((item, at) => [item, Number(sizes[at])]));
  if (isWhole) return chosen.map(([item]) => [item, contents.get(item.oid) ?? Buffer.alloc(0)]);
  return readBlobs(
    worktree,
    chosen.map(([item]) => item),
    chosen.map(([, size]) => size),
  );
}

function* readBatch<T extends { oid: string }>(worktree: Worktree, batch: readonly T[]) {
  const input = batch.map(({ oid }) => `${oid}\n`).join('');
  const contents = splitBatch(worktree.bytes(READ_BATCH, { input }));
  for (const [at, item] of batch.entries()) {
    const [oid, bytes] = contents[at] ?? [];
    if (oid !== item.oid || !bytes) throw missingObject(item.oid);
    yield [item, bytes] as const;
  }
}

/** The id and content of each object that `git cat-file --batch` has printed, up to the first that is missing. */
function splitBatch(output: Buffer): [string, Buffer][] {
  const objects: [string, Buffer][] = [];
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf('\n', at) + 1;
    const [oid = '', , size] = output.toString('latin1', at, start - 1).split(' ');
    if (size === undefined) break;
    objects.push([oid, output.subarray(start, start + Number(size))]);
    at = start + Number(size) + 1;
  }
  return objects;
}

function missingObject(oid: string): Error {
  return new Error(`the object ${oid} is missing from the repository; \`git fsck\` says what is damaged`);
}

/** The input for `--stdin-paths`, which has no `-z`, but reads C quoting. */
export function pathLines(paths: readonly RawPath[]): string {
  const octal = (character: string) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return paths.map((path) => `"${path.replace(/["\\\r\n]/g, octal)}"\n`).join('');
}
