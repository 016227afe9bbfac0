import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { qgateHome } from '../../config/home.ts';
import { QgateError } from '../../errors.ts';
import { gitFolderOf, isRoot } from '../../git/find-root.ts';
import { digest } from '../../git/fingerprint.ts';
import { repositoryOf } from '../../git/project-key.ts';
import { Worktree } from '../../git/worktree.ts';
import { journalFile } from '../../guard/checkpoint/journal.ts';
import { isLocked, tryLock } from '../../guard/lock.ts';
import { DAY_MS } from '../../util/time.ts';

/** For each repository. Each holds a checkout and a copy of its dependencies. */
export const MOST_WORKSPACES = 16;

const UNUSED_LIMIT_MS = 7 * DAY_MS;

/** One place in a repository's pool. */
export interface Slot {
  /** From 1. The person's own checkout counts as 0. */
  number: number;
  /** Holds the worktree, its lock, and what is known of its ignored files. */
  folder: string;
  /** The top of the worktree. It has the repository's name, since some tools name a project by its folder. */
  root: string;
}

export interface HeldSlot extends Slot {
  release(): void;
}

export class WorkspaceError extends QgateError {
  static override readonly kind: string = 'WorkspaceError';

  constructor(message: string, options?: ErrorOptions) {
    super('WORKSPACE_FAIL', message, options);
  }
}

export const poolsFolder = () => join(qgateHome(), 'workspaces');

/** The slots that the repository of a checkout has, or could have. */
export function slotsOf(checkout: string): Slot[] {
  const repository = repositoryOf(checkout);
  const name = basename(repository);
  mkdirSync(poolsFolder(), { recursive: true, mode: 0o700 });
  const pool = join(realpathSync(poolsFolder()), `${name}-${digest(repository).slice(0, 8)}`);
  return Array.from({ length: MOST_WORKSPACES }, (_, index) => {
    const folder = join(pool, `${index + 1}`);
    return { number: index + 1, folder, root: join(folder, 'tree', name) };
  });
}

/** Takes a slot, unless a living process has it. */
export function holdSlot(slot: Slot): HeldSlot | null {
  const claims = join(slot.folder, 'lock');
  const lock = isLocked(claims) ? null : tryLock(claims);
  return lock && 'unlock' in lock ? { ...slot, release: lock.unlock } : null;
}

/** Takes the first free slot, which is the likeliest to be warm. */
export function holdFreeSlot(checkout: string, isUsable: (slot: Slot) => boolean = () => true): HeldSlot {
  for (const slot of slotsOf(checkout).filter(isUsable)) {
    const held = holdSlot(slot);
    if (held) return held;
  }
  throw new WorkspaceError(
    `All ${MOST_WORKSPACES} workspaces of this repository are in use. Wait for a run to end.`,
  );
}

/** Whether a run was killed here, and its work is still to be saved. */
export function hasUnfinishedRun({ root }: Pick<Slot, 'root'>): boolean {
  return isRoot(root) && existsSync(journalFile(Worktree.at(root)));
}

/** Removes the workspaces, of any repository, that have not been used for a week. */
export function pruneSlots(): void {
  const inside = (folder: string) =>
    (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => join(folder, name));
  for (const folder of inside(poolsFolder()).flatMap(inside)) {
    const [root] = inside(join(folder, 'tree'));
    // Every use leaves a claim in the lock's folder, and so renews its time.
    const usedAtMs = statSync(join(folder, 'lock'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (root === undefined || Date.now() - usedAtMs < UNUSED_LIMIT_MS || hasUnfinishedRun({ root })) continue;
    const held = holdSlot({ number: Number(basename(folder)), folder, root });
    if (!held) continue;
    try {
      emptySlot(held);
    } finally {
      held.release();
    }
  }
}

/** Removes a slot's worktree, and the repository's record of it. */
export function emptySlot({ folder, root }: HeldSlot): void {
  // An agent may have put a repository of its own in the place of the `.git` file.
  const gitDir = isRoot(root) ? gitFolderOf(root) : null;
  rmSync(stateFileOf({ folder }), { force: true });
  if (gitDir && isRecordOf(gitDir, root)) rmSync(gitDir, { recursive: true, force: true });
  rmSync(join(folder, 'tree'), { recursive: true, force: true });
}

/** Whether a git folder is the one that a repository keeps for the worktree at `root`, and so for no other. */
export function isRecordOf(gitDir: string, root: string): boolean {
  const backLink = join(gitDir, 'gitdir');
  return (
    existsSync(backLink) && resolve(gitDir, readFileSync(backLink, 'utf8').trimEnd()) === join(root, '.git')
  );
}

export function stateFileOf({ folder }: Pick<Slot, 'folder'>): string {
  return join(folder, 'ignored-files.json');
}
