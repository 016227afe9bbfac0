import { closeSync, existsSync, fdatasyncSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { archive, compressArchives } from './archive.ts';

/** Enough of the first line to hold its time. */
const HEAD_BYTES = 256;
const NEWLINE = 0x0a;

/**
 * Adds a line to `audit_wal.jsonl`, after archiving the file if it is from an earlier month.
 * The caller holds a lock that keeps other writers out.
 */
export function appendToAudit(home: string, entry: { at: string }): void {
  const path = join(home, 'audit_wal.jsonl');
  const month = existsSync(path) ? withFile(path, 'r', monthOf) : null;
  const isStale = month !== null && month < entry.at.slice(0, 7);
  if (isStale) archive(path, month);

  withFile(path, 'a+', (file) => {
    // A crash may have torn the last line. Ending it keeps this one whole.
    const { size } = fstatSync(file);
    const isTorn = size > 0 && readAt(file, size - 1, 1)[0] !== NEWLINE;
    writeFileSync(file, `${isTorn ? '\n' : ''}${JSON.stringify(entry)}\n`);
    fdatasyncSync(file);
  });
  if (isStale || month === null) compressArchives(home);
}

/** The month in which a file was begun or, failing that, last written. */
function monthOf(file: number): string {
  const [, month] = /"at": ?"(\d{4}-\d\d)/.exec(readAt(file, 0, HEAD_BYTES).toString()) ?? [];
  return month ?? fstatSync(file).mtime.toISOString().slice(0, 7);
}

function readAt(file: number, position: number, length: number): Buffer {
  const buffer = Buffer.alloc(length);
  return buffer.subarray(0, readSync(file, buffer, 0, length, position));
}

function withFile<T>(path: string, flags: string, use: (file: number) => T): T {
  const file = openSync(path, flags, 0o600);
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}
