import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { submodulesAmong } from '../git/add-edits.ts';
import { isRoot } from '../git/find-root.ts';
import { readIndex } from '../git/index-file.ts';
import { toText } from '../git/raw-path.ts';
import { Worktree } from '../git/worktree.ts';
import { removeRecord } from './checkpoint.ts';
import { hasJournal } from './journal.ts';
import { placesOf, runsFolder } from './places.ts';

// A checkpoint is spare before its journal is written and after that is retired, and says so itself.
// The lack of a journal would prove nothing: a submodule's is with its parent, and a damaged one gets deleted.

/** Runs the first steps of a run. If they fail, or the process dies, what they leave is cleared away. */
export function whileSpare<T>(worktree: Worktree, id: string, begin: () => T): T {
  const { run, spareMark } = placesOf(worktree, id);
  mkdirSync(run, { recursive: true });
  writeFileSync(spareMark, '');
  try {
    const begun = begin();
    rmSync(spareMark);
    return begun;
  } catch (error) {
    clearSpareCheckpoints(worktree);
    throw error;
  }
}

/** With the lock held: removes what was left by runs that were cut short as they began or ended. */
export function clearSpareCheckpoints(worktree: Worktree): void {
  if (hasJournal(worktree)) return;
  const folder = runsFolder(worktree);
  for (const id of existsSync(folder) ? readdirSync(folder) : []) {
    if (!existsSync(placesOf(worktree, id).spareMark)) continue;
    try {
      removeEverywhere(worktree, id);
    } catch {
      // It is in nobody's way, and its mark stays for the next try.
    }
  }
}

function removeEverywhere(worktree: Worktree, id: string): void {
  for (const path of submodulesAmong(worktree, readIndex(worktree))) {
    const root = join(worktree.root, toText(path));
    if (isRoot(root)) removeEverywhere(Worktree.open(root), id);
  }
  removeRecord(worktree, id);
}
