import { type ProjectFolder, quoteWord } from './detection.ts';
import type { NodePackage } from './node-package.ts';

export interface Manager {
  program: string;
  locks: string[];
  /** What starts a program that a package has installed, and downloads none. */
  exec: string;
  /** The command that runs a script in every package of a workspace that has it, but for those in these folders. */
  runInOthers(script: string, folders: string[]): string;
  /** The command that makes a copied `node_modules` match the lock file, keeps what fits, and writes no lock file. */
  setup(folder: ProjectFolder, root: NodePackage): string;
}

const NPM: Manager = {
  program: 'npm',
  locks: ['package-lock.json', 'npm-shrinkwrap.json'],
  exec: 'npx --no-install',
  runInOthers: runInOthersByNpm,
  // `npm ci` would delete the copy first.
  setup: () => 'npm install --no-save --no-audit --no-fund',
};

const PNPM: Manager = {
  program: 'pnpm',
  locks: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'],
  exec: 'pnpm exec',
  runInOthers: (script, folders) =>
    [
      // Filters that only exclude bring the root in, whose script would run every package again.
      "pnpm -r --filter '!.'",
      ...folders.map((path) => `--filter ${quoteWord(`!./${path}`)}`),
      `--if-present run ${script}`,
    ].join(' '),
  // pnpm asks before it replaces a copy that came from another store, and fails if nobody can answer.
  setup: (folder) =>
    `pnpm install ${keeps(folder, 'pnpm-lock.yaml') ? '--frozen-lockfile' : '--no-lockfile'} --config.confirm-modules-purge=false`,
};

const YARN: Manager = {
  program: 'yarn',
  locks: ['yarn.lock'],
  exec: 'yarn run',
  runInOthers: runInOthersByNpm,
  setup(folder, { packageManager }) {
    const isLocked = keeps(folder, 'yarn.lock');
    // Yarn 1 passes over `--immutable` in silence, and rewrites the lock file.
    const isModern =
      /^yarn@(?![01]\.)/.test(packageManager) || /^__metadata:/m.test(folder.read('yarn.lock'));
    if (isModern) return `yarn install ${isLocked ? '--immutable' : '--no-immutable'}`;
    return `yarn install ${isLocked ? '--frozen-lockfile' : '--no-lockfile'} --non-interactive`;
  },
};

const BUN: Manager = {
  program: 'bun',
  locks: ['bun.lock', 'bun.lockb'],
  exec: 'bun run',
  runInOthers: runInOthersByNpm,
  setup: (folder) => `bun install ${keeps(folder, ...BUN.locks) ? '--frozen-lockfile' : '--no-save'}`,
};

const MANAGERS = [PNPM, YARN, BUN, NPM];

export function findManager(folder: ProjectFolder, { packageManager }: NodePackage): Manager {
  return (
    MANAGERS.find(({ program }) => packageManager.startsWith(`${program}@`)) ??
    MANAGERS.find(({ locks }) => folder.has(...locks)) ??
    NPM
  );
}

/** npm comes with Node, and reads the same list of packages as Yarn and Bun, which cannot leave some out. */
function runInOthersByNpm(script: string, folders: string[]): string {
  if (folders.length === 0) return `npm --workspaces --if-present run ${script}`;
  const known = folders.map((path) => `"$top"/${quoteWord(path)}`).join('|');
  // npm hands its `-c` down in a variable, which would break an `npx` in the script.
  const each = `unset npm_config_call; case $PWD in ${known}) ;; *) npm run --if-present ${script} ;; esac`;
  return `top=$(pwd -P) npm exec --workspaces -c ${quoteWord(each)}`;
}

/** A lock file that git ignores does not reach a workspace. */
function keeps(folder: ProjectFolder, ...locks: string[]): boolean {
  return locks.some((lock) => folder.has(lock) && !folder.isIgnored(lock));
}
