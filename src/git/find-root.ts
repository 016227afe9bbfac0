import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/**
 * The top of the working tree that holds a folder, or null outside any.
 * Asking `git rev-parse` would put one more process in front of every command.
 */
export function findRoot(folder: string): string | null {
  for (let current = realpathSync(folder); ; current = dirname(current)) {
    if (isRoot(current)) return current;
    if (current === dirname(current)) return null;
  }
}

/** Like git, it passes over an empty `.git`, such as a sandbox leaves behind as a mount point. */
export function isRoot(folder: string): boolean {
  const dotGit = join(folder, '.git');
  return existsSync(join(dotGit, 'HEAD')) || (existsSync(dotGit) && statSync(dotGit).isFile());
}

/** A working tree's own git folder. In a linked worktree or a submodule, `.git` is a file that names it. */
export function gitFolderOf(root: string): string {
  const dotGit = join(root, '.git');
  if (statSync(dotGit).isDirectory()) return dotGit;
  return resolve(root, readFileSync(dotGit, 'utf8').trimEnd().slice('gitdir: '.length));
}

/** Where the reflog of HEAD ends. Git appends to that file, and puts a new one in its place when it drops old entries. */
export interface HeadLogEnd {
  inode: number;
  bytes: number;
}

/** Undefined if git keeps no such file. */
export function findHeadLogEnd(root: string): HeadLogEnd | undefined {
  const stats = statSync(join(gitFolderOf(root), 'logs', 'HEAD'), { throwIfNoEntry: false });
  return stats && { inode: stats.ino, bytes: stats.size };
}
