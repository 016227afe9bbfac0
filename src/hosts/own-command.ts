import { realpathSync } from 'node:fs';

/** Node and this executable, by paths that need no PATH and outlast the shell that we were started from. */
export function ownCommand(): string[] {
  // Homebrew deletes a version's folder when it upgrades, and keeps a link to the current one.
  const node = process.execPath.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return [node, realpathSync(process.argv[1] ?? '')];
}
