import { readFileSync, statSync } from 'node:fs';
import { ConfigError, hasCode, messageOf } from '../errors.ts';

const LIMIT_BYTES = 1024 * 1024;

export interface ConfigSource {
  path: string;
  text: string;
}

/**
 * A configuration file, or null if there is none at this path. `requiresUtf8` refuses other bytes even where
 * the format would let them pass, as in a comment.
 */
export function readSource(path: string, { requiresUtf8 = false } = {}): ConfigSource | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > LIMIT_BYTES) throw new Error('it is larger than the limit of 1 MB');
    const decoder = new TextDecoder('utf-8', { fatal: requiresUtf8, ignoreBOM: true });
    return { path, text: decoder.decode(readFileSync(path)) };
  } catch (cause) {
    if (hasCode(cause, 'ENOTDIR')) return null;
    if (hasCode(cause, 'ERR_ENCODING_INVALID_ENCODED_DATA'))
      throw new ConfigError(`${path} is not UTF-8. Save it as UTF-8.`, { cause });
    throw new ConfigError(`${path} cannot be read: ${messageOf(cause)}. Correct or remove it.`, { cause });
  }
}

/** Refuses an edit that would make a file too large for `readSource`, since it could then not be undone. */
export function refuseOversizedEdit({ path, text }: ConfigSource): void {
  if (Buffer.byteLength(text) <= LIMIT_BYTES) return;
  throw new ConfigError(`${path} would grow past the limit of 1 MB. Shorten it, and try again.`);
}
