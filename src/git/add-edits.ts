import { type IndexEntry, updatePaths } from './index-file.ts';
import { isBehindLink, type RawPath, statOf } from './raw-path.ts';
import { GITLINK } from './trees.ts';
import type { Worktree } from './worktree.ts';

/** Brings the entries of an index up to date with the disk. */
export function addEdits(worktree: Worktree, submodules: readonly RawPath[], index: string): void {
  const { root } = worktree;
  const present = submodules.filter(
    (path) => statOf(root, `${path}/.git`) && !isBehindLink(root, `${path}/`),
  );
  // `git add` fails on a submodule whose HEAD has no commit, and from 2.54 passes over one that has `ignore = all`.
  updatePaths(worktree, ['--assume-unchanged'], present, index);
  worktree.run(['add', '--update'], { index });
  for (const flags of [['--no-assume-unchanged'], []]) updatePaths(worktree, flags, present, index);
}

/** Adds what `ls-files --others` listed, but for the repositories. */
export function addFiles(worktree: Worktree, listed: readonly RawPath[], index: string): void {
  updatePaths(worktree, ['--add', '--replace'], listed.filter(isFile), index);
}

/** Git lists a repository as one path that ends in a slash. */
export function isFile(listed: RawPath): boolean {
  return !listed.endsWith('/');
}

export function isFlagged({ assumeUnchanged, skipWorktree }: IndexEntry): boolean {
  return assumeUnchanged || skipWorktree;
}

/** Clears the flags that keep git from looking at files, and says whether there were any. */
export function revealEdits(worktree: Worktree, flagged: readonly IndexEntry[], index: string): boolean {
  // What a sparse checkout leaves out keeps its flag, or it would count as deleted.
  const paths = flagged
    .filter(({ path, skipWorktree }) => !skipWorktree || statOf(worktree.root, path))
    .map(({ path }) => path);
  for (const flag of ['--no-assume-unchanged', '--no-skip-worktree'])
    updatePaths(worktree, [flag], paths, index);
  return paths.length > 0;
}

/** The paths of the submodules that are checked out. */
export function submodulesAmong({ root }: Worktree, entries: readonly IndexEntry[]): RawPath[] {
  return entries
    .filter(({ mode, path }) => mode === GITLINK && statOf(root, `${path}/.git`))
    .map(({ path }) => path);
}
