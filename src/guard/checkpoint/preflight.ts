import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GuardError, messageOf } from '../../errors.ts';
import { operationInProgress } from '../../git/operations.ts';
import { isOtherWorktree } from '../../git/project-key.ts';
import { describePaths } from '../../git/raw-path.ts';
import type { Worktree } from '../../git/worktree.ts';
import { ignoredFolderLinks, type PathStatus } from './ignore-rules.ts';

/** Looks a working tree over, and refuses a state to which no rollback could return. */
export function preflight(worktree: Worktree, { allowDirty }: { allowDirty: boolean }): PathStatus {
  const { root, gitDir } = worktree;
  const operation = operationInProgress(worktree);
  if (operation)
    throw new GuardError(`A git ${operation} is in progress in ${root}. Finish or abort it first.`);
  const lock = join(gitDir, 'index.lock');
  if (existsSync(lock)) {
    throw new GuardError(
      `${lock} exists. Wait for the git command that holds it, or delete it if none runs.`,
    );
  }

  const flags = [
    '-z',
    '--porcelain',
    '-uall',
    '--ignored=matching',
    '--no-renames',
    '--ignore-submodules=none',
  ];
  const records = worktree.fields(['status', ...flags]);
  const pathsWith = (status: RegExp) => records.filter((row) => status.test(row)).map((row) => row.slice(3));
  const unmerged = pathsWith(/^(U.|.U|AA|DD)/);
  if (unmerged.length > 0) {
    throw new GuardError(
      `${root} has unresolved conflicts in ${describePaths(unmerged)}. Resolve them first.`,
    );
  }
  const folderLinks = ignoredFolderLinks(worktree, pathsWith(/^\?/));
  const dirty = pathsWith(/^[^!]/).filter(
    (path) => !folderLinks.includes(path) && !isOtherWorktree(root, path),
  );
  if (dirty.length > 0 && !allowDirty) {
    throw new GuardError(
      `The working tree has uncommitted changes: ${describePaths(dirty)}. Commit or stash them first, ` +
        'or give `qgate run` --allow-dirty (in the library, requireClean: false).',
    );
  }
  return { dirty, ignored: [...pathsWith(/^!/), ...folderLinks], folderLinks };
}

export function noFirstCommit({ root }: Worktree): GuardError {
  return new GuardError(`${root} has no commit to roll back to. Make a first commit.`);
}

/** Whatever stops the guard from starting is a `GUARD_FAIL`. */
export function withGuardErrors<T>(start: () => T): T {
  try {
    return start();
  } catch (cause) {
    throw cause instanceof GuardError ? cause : new GuardError(messageOf(cause), 'GUARD_FAIL', { cause });
  }
}
