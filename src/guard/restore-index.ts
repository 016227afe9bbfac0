import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { copyIndex } from '../git/index-file.ts';
import { toText } from '../git/raw-path.ts';
import type { Worktree } from '../git/worktree.ts';
import type { Checkpoint } from './checkpoint.ts';
import { placesOf } from './places.ts';

/** Puts back the very index file, and with it every partly staged file and every flag. */
export function restoreIndex(worktree: Worktree, { id }: Checkpoint): void {
  const index = join(worktree.gitDir, 'index');
  copyIndex(placesOf(worktree, id).index, `${index}.lock`);
  if (existsSync(`${index}.lock`)) renameSync(`${index}.lock`, index);
  else rmSync(index, { force: true });
}

/** Removes the locks that a killed git leaves on what belongs to this working tree alone. */
export function removeLeftLocks(worktree: Worktree, { id, refs }: Checkpoint): void {
  const { gitDir, commonDir } = worktree;
  const shared = [placesOf(worktree, id).attempt, ...(refs.branch === null ? [] : [toText(refs.branch)])];
  const locked = [join(gitDir, 'index'), join(gitDir, 'HEAD'), ...shared.map((ref) => join(commonDir, ref))];
  for (const lock of locked.map((file) => `${file}.lock`)) if (existsSync(lock)) rmSync(lock);
}
