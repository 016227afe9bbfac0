import { readFileSync } from 'node:fs';
import { onDisk, toRaw, toText } from '../../git/raw-path.ts';
import { filesAmong, isLarge } from '../../git/stand-ins.ts';
import type { Worktree } from '../../git/worktree.ts';

/** The files that the gates ran on. */
export interface ProjectFiles {
  list(): readonly string[];
  /** Undefined for a file that is missing or too large. */
  read(path: string): string | undefined;
}

/** The files of a tree that is checked out. Listing them starts one git process, and reading them starts none. */
export function projectFiles(worktree: Worktree, tree: string): ProjectFiles {
  let paths: string[] | undefined;
  return {
    list() {
      paths ??= worktree.fields(['ls-tree', '-r', '-z', '--name-only', tree]).map(toText);
      return paths;
    },
    read(path) {
      const [file] = filesAmong(worktree.root, [toRaw(path)]);
      return file && !isLarge(file) ? readFileSync(onDisk(worktree.root, file.path), 'utf8') : undefined;
    },
  };
}
