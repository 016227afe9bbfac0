// A receipt keeps the settings as they were, so that uninstalling can restore an empty list or a missing file.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { qgateHome } from '../../config/home.ts';
import { replaceFile } from './edit-file.ts';

interface Receipt {
  /** The settings without qgate's hooks, or null if there was no file. */
  before: string | null;
  after: string;
}

export function keepReceipt(settingsPath: string, receipt: Receipt): void {
  const path = receiptPath(settingsPath);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  replaceFile(path, JSON.stringify(receipt));
}

export function findReceipt(settingsPath: string): Receipt | null {
  try {
    return JSON.parse(readFileSync(receiptPath(settingsPath), 'utf8')) as Receipt;
  } catch {
    // The hooks can be taken out without it.
    return null;
  }
}

export function discardReceipt(settingsPath: string): void {
  rmSync(receiptPath(settingsPath), { force: true });
}

export function receiptPath(settingsPath: string): string {
  return join(qgateHome(), 'installed', `${createHash('sha256').update(settingsPath).digest('hex')}.json`);
}
