import { existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { quoteForShell } from './describe.ts';

/** Node and this executable, by paths that need no PATH and outlast the shell that we were started from. */
export function ownCommand(): string[] {
  // Homebrew deletes a version's folder when it upgrades, and keeps a link to the current one.
  const node = process.execPath.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return [node, realpathSync(process.argv[1] ?? '')];
}

/** A line that runs this qgate in a folder, with this home, from whatever shell it is pasted into. */
export function commandToPaste(folder: string, home: string, args: readonly string[]): string {
  const variables = process.env.QGATE_HOME ? [`QGATE_HOME=${quoteForShell(home)}`] : [];
  const words = [...(isOnEveryPath() ? ['qgate'] : ownCommand()), ...args].map(quoteForShell);
  return `cd ${quoteForShell(folder)} && ${[...variables, ...words].join(' ')}`;
}

/** `npx` and `npm run` put a `node_modules` folder on the PATH, which another shell would not have. */
function isOnEveryPath(): boolean {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'qgate'))
    .find((path) => isAbsolute(path) && !path.includes('/node_modules/') && existsSync(path));
  return found !== undefined && realpathSync(found) === ownCommand()[1];
}
