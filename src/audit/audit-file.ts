import {
  closeSync,
  existsSync,
  fdatasyncSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { FAILED_CHECKER } from '../decision/checks.ts';
import type { Decision } from '../decision/decision.ts';
import { HANDED_OVER, isHandOver } from '../decision/hand-over.ts';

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
function compressArchives(home: string): void {
  for (const name of readdirSync(home).filter((each) => UNCOMPRESSED_ARCHIVE.test(each))) {
    const path = join(home, name);
    compress(path, `${path}.partial`);
    renameSync(`${path}.partial`, `${path}.gz`);
    rmSync(path);
  }
}

// A gzip file may hold several members, so a month of any size passes through one buffer.
function compress(from: string, to: string): void {
  // Loaded here, since it is needed once a month and this module is loaded for every decision.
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

/** The issue sources whose messages qgate itself writes. A critic's may repeat the prompt or the answer. */
const OWN_WORDS = ['heuristics', 'integrity'];

/** A decision with nothing in it that a person, an agent, a model or a command wrote. */
export function withoutText({ text: _text, ...decision }: Decision): Decision {
  const byCheckers = decision.issues
    .filter(({ rule }) => rule === FAILED_CHECKER)
    .map(({ message }) => message);
  return {
    ...decision,
    task: null,
    reason: decision.issues.some(isHandOver) ? HANDED_OVER : decision.reason,
    notes: decision.notes.map((note, index) =>
      decision.noteCauses?.[index] === 'agent-message' ? '' : note,
    ),
    checks: decision.checks.map(({ output: _output, failures: _failures, ...check }) =>
      byCheckers.includes(`${check.name}: ${check.reason}`) ? { ...check, reason: 'failed' } : check,
    ),
    issues: decision.issues.map(({ quote: _quote, fix: _fix, ...issue }) =>
      OWN_WORDS.includes(issue.source) ? issue : { ...issue, message: '' },
    ),
  };
}
