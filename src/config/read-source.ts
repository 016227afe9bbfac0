import { readFileSync, statSync } from 'node:fs';
import { ConfigError, hasCode, messageOf } from '../errors.ts';

const LIMIT_BYTES = 1024 * 1024;

export interface ConfigSource {
  path: string;
  text: string;
}

/** A configuration file, or null if there is none at this path. */
export function readSource(path: string): ConfigSource | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > LIMIT_BYTES) throw new Error('it is larger than the limit of 1 MB');
    return { path, text: readFileSync(path, 'utf8') };
  } catch (cause) {
    if (hasCode(cause, 'ENOTDIR')) return null;
    throw new ConfigError(`${path} cannot be read: ${messageOf(cause)}. Correct or remove it.`, { cause });
  }
}

/** Refuses an edit that would make a file too large for `readSource`, since it could then not be undone. */
export function refuseOversizedEdit({ path, text }: ConfigSource): void {
  if (Buffer.byteLength(text) <= LIMIT_BYTES) return;
  throw new ConfigError(`${path} would grow past the limit of 1 MB. Shorten it, and try again.`);
}
