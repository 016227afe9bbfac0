import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { ConfigError } from '../errors.ts';

// Git exports these to its hooks. Inherited, they aim every git command at the caller's repository or
// index, whatever the working directory. See `git rev-parse --local-env-vars`.
const REPOSITORY_VARIABLES = [
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_COMMON_DIR',
  'GIT_DIR',
  'GIT_GRAFT_FILE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_NAMESPACE',
  'GIT_OBJECT_DIRECTORY',
  'GIT_PREFIX',
  'GIT_SHALLOW_FILE',
  'GIT_WORK_TREE',
];

/** Variables to add to a child's environment; `undefined` removes one. */
export type Environment = Record<string, string | undefined>;

/** Our environment for a child, in which the working directory alone decides the repository. */
export function childEnvironment(overrides: Environment = {}): Environment {
  const environment = { ...process.env };
  for (const name of REPOSITORY_VARIABLES) delete environment[name];
  return Object.assign(environment, overrides);
}

const OFF = new Set(['', '0', 'false']);

/**
 * Whether `QGATE_DRY_RUN` or `FLOWCAST_DRY_RUN` asks that no command be run.
 *
 * @example
 * if (isDryRun()) console.log('checking the shape of the flow only');
 */
export function isDryRun(env: Record<string, string | undefined> = process.env): boolean {
  return [env.QGATE_DRY_RUN, env.FLOWCAST_DRY_RUN].some((value = '') => !OFF.has(value.trim().toLowerCase()));
}

/** Whether this process descends from an agent that qgate started. */
export function isInsideAgent(): boolean {
  return Boolean(process.env.QGATE_AGENT);
}

/** Throws inside an agent, which must not approve its own work or change what judges it. */
export function refuseInsideAgent(command: string): void {
  if (isInsideAgent()) {
    throw new ConfigError(
      `\`qgate ${command}\` is for a person, and this is an agent that qgate started. Ask them to run it.`,
    );
  }
}

/** Whether a shell in this folder would find a program to run, by its path or on the PATH. */
export function programExists(name: string, cwd: string, firstFolders: readonly string[] = []): boolean {
  const folders = name.includes('/')
    ? ['.']
    : [...firstFolders, ...(process.env.PATH ?? '').split(delimiter)];
  return folders.some((folder) => isExecutable(resolve(cwd, folder, name)));
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
