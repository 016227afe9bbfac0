import type { ProjectFolder } from './detection.ts';
import type { NodePackage } from './node-package.ts';

export interface Manager {
  program: string;
  locks: string[];
  /** How to run a script in every package of a workspace that has it. Yarn's versions share no way. */
  runEverywhere?: string;
  /** The command that makes a copied `node_modules` match the lock file, keeps what fits, and writes no lock file. */
  setup(folder: ProjectFolder, root: NodePackage): string;
}

const NPM: Manager = {
  program: 'npm',
  locks: ['package-lock.json', 'npm-shrinkwrap.json'],
  runEverywhere: 'npm --workspaces --if-present run',
  // `npm ci` would delete the copy first.
  setup: () => 'npm install --no-save --no-audit --no-fund',
};

const PNPM: Manager = {
  program: 'pnpm',
  locks: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'],
  runEverywhere: 'pnpm -r run',
  // pnpm asks before it replaces a copy that came from another store, and fails if nobody can answer.
  setup: (folder) =>
    `pnpm install ${keeps(folder, 'pnpm-lock.yaml') ? '--frozen-lockfile' : '--no-lockfile'} --config.confirm-modules-purge=false`,
};

const YARN: Manager = {
  program: 'yarn',
  locks: ['yarn.lock'],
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

/** A lock file that git ignores does not reach a workspace. */
function keeps(folder: ProjectFolder, ...locks: string[]): boolean {
  return locks.some((lock) => folder.has(lock) && !folder.isIgnored(lock));
}
