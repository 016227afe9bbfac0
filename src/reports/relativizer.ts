import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Makes relative every path and file URI below the root that a text holds. */
export type Relativize = (text: string) => string;

export function relativizer(root?: string): Relativize {
  if (root === undefined) return (text) => text;
  // Tools report the real path of a folder that was reached through a link, as macOS's /tmp is.
  const folders = [resolve(root), ...(existsSync(root) ? [realpathSync(root)] : [])];
  const prefixes = folders
    .map((folder) => folder.replace(/\/?$/, '/'))
    .flatMap((folder) => [pathToFileURL(folder).href, `file://${folder}`, `file:${folder}`, folder])
    .map((prefix) => prefix.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const below = new RegExp(`(?<![\\w./-])(?:${prefixes.join('|')})`, 'g');
  return (text) => text.replace(below, '');
}

/** The path that a URI, or a relative reference, stands for. */
export function pathOfUri(uri: string): string {
  const path = uri.replace(/^file:(?:\/\/)?(?:\/(?=[a-z]:))?/i, '');
  if (!path.includes('%')) return path;
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
