import { chmodSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hasCode } from '../../errors.ts';

const OTHERS = 0o077;
/** What qgate keeps beside its database. The home may hold a person's own files too, so its mode is left alone. */
const OWN_ENTRIES =
  /^(?:store\.db-(?:wal|shm|journal)|audit_wal.*\.jsonl.*|logs|agents|installed|gate-locks)$/;

/**
 * Sees that the database's file exists, and that only its owner can read it and qgate's other records.
 * SQLite gives the database's mode to the files that it makes beside it.
 */
export function prepareDatabaseFile(path: string): void {
  const mode = modeOf(path);
  if (mode !== undefined && (mode & OTHERS) === 0) return;

  const home = dirname(path);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(home)) if (OWN_ENTRIES.test(name)) shutOutOthers(join(home, name));
  // The database comes last, since its mode tells the next process that the rest is done.
  try {
    writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
    shutOutOthers(path);
  }
}

function shutOutOthers(path: string): void {
  const mode = modeOf(path) ?? 0;
  try {
    if (mode & OTHERS) chmodSync(path, mode & 0o7700);
  } catch {
    // The file is another user's, or has just gone, or its file system has no modes. The store works without this.
  }
}

function modeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.mode;
}
