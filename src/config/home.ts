import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** The folder that holds qgate's own files. It may not exist yet. */
export function qgateHome(): string {
  return resolve(process.env.QGATE_HOME || join(homedir(), '.qgate'));
}
