import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * The top of the working tree that holds a folder, or null outside any.
 * Asking `git rev-parse` would put one more process in front of every command.
 */
export function findRoot(folder: string): string | null {
  for (let current = realpathSync(folder); ; current = dirname(current)) {
    if (existsSync(join(current, '.git'))) return current;
    if (current === dirname(current)) return null;
  }
}
