import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { ConfigError, messageOf } from '../../errors.ts';

/** Writes a file whole or not at all, through any symbolic link, keeping its mode and its owner. */
export function replaceFile(path: string, text: string): void {
  try {
    const target = followLinks(path);
    const draft = `${target}.qgate-${process.pid}`;
    const stats = fs.statSync(target, { throwIfNoEntry: false });
    // A rename would get past a file that its owner has made read-only.
    if (stats) fs.accessSync(target, fs.constants.W_OK);
    fs.mkdirSync(dirname(target), { recursive: true });
    try {
      fs.writeFileSync(draft, text, { flag: 'wx', mode: stats?.mode, flush: true });
      if (stats && process.getuid?.() === 0) fs.chownSync(draft, stats.uid, stats.gid);
      if (stats) fs.chmodSync(draft, stats.mode);
      fs.renameSync(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  } catch (cause) {
    throw new ConfigError(`${path} cannot be written: ${messageOf(cause)}. Put that right, and try again.`, {
      cause,
    });
  }
}

/** Unlike `realpath`, also follows a link to a file that does not exist yet. */
function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

export function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}
