import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder that holds qgate's own files. It may not exist yet. */
export function qgateHome(): string {
  return resolve(process.env.QGATE_HOME || join(homedir(), '.qgate'));
}

/** Where a file that ships with qgate is on this machine, given its path in the package. */
export function installedPath(path: string): string {
  // This file lies two folders deep in the package, and so does every bundle that holds it.
  return resolve(fileURLToPath(import.meta.url), '../../..', path);
}
