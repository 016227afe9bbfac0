import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { gitFolderOf, isRoot } from './find-root.ts';
import { type RawPath, toText } from './raw-path.ts';

/** A name for a folder that is the same in every worktree of its repository. */
export function projectKey(root: string | null, folder: string): string {
  return root === null ? folder : `${sharedFolderOf(root)}:${relative(root, folder)}`;
}

function sharedFolderOf(root: string): string {
  const own = gitFolderOf(root);
  if (!existsSync(join(own, 'commondir')) || !existsSync(join(own, 'gitdir'))) return join(root, '.git');
  const named = (file: string) => resolve(own, readFileSync(join(own, file), 'utf8').trimEnd());
  // Any folder can claim to be a worktree of a trusted repository. A real one is named by it in return.
  const isAcknowledged = existsSync(named('gitdir')) && realpathSync(named('gitdir')) === join(root, '.git');
  return isAcknowledged && !own.startsWith(`${root}/`)
    ? realpathSync(named('commondir'))
    : join(root, '.git');
}

/** The top of the main worktree of a repository or, if it has none, its git folder. */
export function repositoryOf(root: string): string {
  const shared = sharedFolderOf(root);
  return basename(shared) === '.git' ? dirname(shared) : shared;
}

/** Whether a path that git lists as untracked is the folder of another worktree of the same repository. */
export function isOtherWorktree(root: string, listed: RawPath): boolean {
  if (!listed.endsWith('/')) return false;
  const folder = resolve(root, toText(listed));
  return isRoot(folder) && sharedFolderOf(folder) === sharedFolderOf(root);
}
