import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

const UNCOMPRESSED_ARCHIVE = /^audit_wal-\d{6}(-\d+)?\.jsonl$/;
const CHUNK_BYTES = 8 * 1024 * 1024;

/** Renames the audit file after its month. Unlike a copy and a truncation, that has no moment at which a line can be lost. */
export function archive(path: string, month: string): void {
  const stem = join(dirname(path), `audit_wal-${month.replace('-', '')}`);
  let target = `${stem}.jsonl`;
  for (let part = 2; existsSync(target) || existsSync(`${target}.gz`); part++)
    target = `${stem}-${part}.jsonl`;
  renameSync(path, target);
}

/** Compresses every archive that is still plain, which includes any that a crash left half done. */
export function compressArchives(home: string): void {
  for (const name of readdirSync(home).filter((each) => UNCOMPRESSED_ARCHIVE.test(each))) {
    const path = join(home, name);
    compress(path, `${path}.partial`);
    renameSync(`${path}.partial`, `${path}.gz`);
    rmSync(path);
  }
}

// A gzip file may hold several members, so a month of any size passes through one buffer.
function compress(from: string, to: string): void {
  // Needed once a month, by a module that every decision loads.
  const { gzipSync } = process.getBuiltinModule('node:zlib');
  const [source, target] = [openSync(from, 'r'), openSync(to, 'w', 0o600)];
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let length: number;
    do {
      length = readSync(source, chunk);
      writeFileSync(target, gzipSync(chunk.subarray(0, length)));
    } while (length === CHUNK_BYTES);
    fsyncSync(target);
  } finally {
    closeSync(source);
    closeSync(target);
  }
}
