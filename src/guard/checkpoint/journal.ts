import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GuardError } from '../../errors.ts';
import { submodulesAmong } from '../../git/add-edits.ts';
import { isRoot } from '../../git/find-root.ts';
import { readIndex } from '../../git/index-file.ts';
import { toText } from '../../git/raw-path.ts';
import { Worktree } from '../../git/worktree.ts';
import { runsFolder, storageOf } from '../storage.ts';
import { type Checkpoint, dropCheckpoint, flush, removeRecord } from './checkpoint.ts';

/** All that another process needs to finish a run. It exists from before the agent starts to the end. */
export interface Journal {
  id: string;
  task: string | null;
  /** Whether a rollback removes new untracked files. */
  clean: boolean;
  checkpoint: Checkpoint;
  /** The branch to create for a green commit, if the run is in a workspace. */
  newBranch?: string;
  /** The green commit that is being made. */
  landing?: { parent: string; tree: string };
}

export function readJournal(worktree: Worktree): Journal | null {
  const file = journalFile(worktree);
  if (!existsSync(file)) return null;
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch (cause) {
    throw new GuardError(
      `The journal of an interrupted run cannot be read. Your files were left as they are, and the state ` +
        `before the run is under refs/qgate/checkpoints. Delete ${file} to go on.`,
      'GUARD_FAIL',
      { cause },
    );
  }
}

export function writeJournal(worktree: Worktree, journal: Journal): void {
  const file = journalFile(worktree);
  writeFileSync(`${file}.new`, JSON.stringify(journal));
  flush(`${file}.new`);
  renameSync(`${file}.new`, file);
  flush(dirname(file));
}

/** One rename both ends the run and marks its checkpoint as spare, in case the process dies before that is gone. */
export function endRun(worktree: Worktree, { id, checkpoint }: Journal): void {
  const file = journalFile(worktree);
  const { run, disposableMark } = storageOf(worktree, id);
  mkdirSync(run, { recursive: true });
  if (existsSync(file)) renameSync(file, disposableMark);
  flush(dirname(file));
  dropCheckpoint(worktree, checkpoint);
}

function hasJournal(worktree: Worktree): boolean {
  return existsSync(journalFile(worktree));
}

export function journalFile({ gitDir }: Worktree): string {
  return join(gitDir, 'qgate', 'journal.json');
}

// A checkpoint is spare before its journal is written and after that is retired, and says so itself.
// The lack of a journal would prove nothing: a submodule's is with its parent, and a damaged one gets deleted.

/** Runs the first steps of a run. If they fail, or the process dies, what they leave is cleared away. */
export function withDisposableCheckpoint<T>(worktree: Worktree, id: string, begin: () => T): T {
  const { run, disposableMark } = storageOf(worktree, id);
  mkdirSync(run, { recursive: true });
  writeFileSync(disposableMark, '');
  try {
    const begun = begin();
    rmSync(disposableMark);
    return begun;
  } catch (error) {
    clearDisposableCheckpoints(worktree);
    throw error;
  }
}

/** With the lock held: removes what was left by runs that were cut short as they began or ended. */
export function clearDisposableCheckpoints(worktree: Worktree): void {
  if (hasJournal(worktree)) return;
  const folder = runsFolder(worktree);
  for (const id of existsSync(folder) ? readdirSync(folder) : []) {
    if (!existsSync(storageOf(worktree, id).disposableMark)) continue;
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
