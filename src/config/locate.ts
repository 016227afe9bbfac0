import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findRoot } from '../git/find-root.ts';
import { qgateHome } from './home.ts';
import { type ConfigSource, readSource } from './read-source.ts';

export type { ConfigSource };

export const PROJECT_FILE = 'qgate.yaml';

export interface Project {
  /** The top of the git working tree, or null outside any. */
  root: string | null;
  /** Where `qgate.yaml` is, or would be. */
  folder: string;
  /** The home configuration, then the project's: those that exist. */
  sources: ConfigSource[];
  /** The commit that the project's configuration was read from, if not from its file. */
  commit?: string;
}

/** Finds the project that a folder belongs to, and reads its configuration without parsing it. */
export function locateProject(cwd: string): Project {
  const start = realpathSync(cwd);
  const root = findRoot(start);
  // Outside a repository nothing bounds the search, and a file in /tmp may be anyone's.
  const top = root ?? start;
  let folder = start;
  while (folder !== top && !existsSync(join(folder, PROJECT_FILE))) folder = dirname(folder);

  const paths = [personalConfigPath(), join(folder, PROJECT_FILE)];
  return { root, folder, sources: paths.flatMap((path) => readSource(path) ?? []) };
}

/** The person's own configuration, which lies under every project's. */
export function personalConfigPath(): string {
  return join(qgateHome(), 'config.yaml');
}
