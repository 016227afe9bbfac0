import { mkdtempSync, readdirSync, rmdir, rmSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function makeScratchFolder(): string {
  return mkdtempSync(join(tmpdir(), 'qgate-'));
}

export function removeScratchFolder(folder: string): void {
  try {
    // Most hold a few files or none, and loading Node's code for removing a tree takes as long as starting a process.
    for (const name of readdirSync(folder)) unlinkSync(join(folder, name));
    // Even an empty folder takes a millisecond or two to go, and nothing has to wait for that.
    rmdir(folder, () => {});
  } catch {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function withScratchFolder<T>(use: (folder: string) => T): T {
  const folder = makeScratchFolder();
  try {
    return use(folder);
  } finally {
    removeScratchFolder(folder);
  }
}
