import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { GuardError, messageOf } from '../../errors.ts';
import { forgetOperations } from '../../git/operations.ts';
import { describePaths, onDisk, parentsOf, statOf, toText } from '../../git/raw-path.ts';
import { refsUnder } from '../../git/refs.ts';
import { tryGit } from '../../git/run-git.ts';
import { diffTrees, GITLINK, pathsBetween } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { type Attempt, readAttempts, saveAttempt } from '../attempts/attempts.ts';
import { type Checkpoint, openSubmodule, type Submodule } from '../checkpoint/checkpoint.ts';
import { restoreExclude } from '../checkpoint/ignore-rules.ts';
import { endRun, type Journal, journalFile, writeJournal } from '../checkpoint/journal.ts';
import { listNoLongerSparse, snapshotEverything } from '../checkpoint/snapshot.ts';
import { removeFile } from '../move-files.ts';
import { storageOf } from '../storage.ts';
import { findRefChanges } from './find-ref-changes.ts';
import { keepHistory, tipsAtRisk } from './keep-history.ts';
import {
  makeFolders,
  removeStaleGitLocks,
  restoreFiles,
  restoreFolders,
  restoreIndex,
} from './restore-files.ts';
import { setAsideFolders } from './set-aside.ts';
import { leaveUnclaimed, undoRefChanges } from './undo-ref-changes.ts';

export interface Rollback {
  /** Null when nothing had changed. */
  attempt: Attempt | null;
  /** For the person: what else was kept, and where. */
  notes: string[];
}

type RollbackOptions = Pick<Journal, 'task' | 'clean'> & { reason: string };

/** Saves the work, returns to the checkpoint and ends the run. Cut short anywhere, it can be run again. */
export function rollBackRun(worktree: Worktree, { landing, ...journal }: Journal, reason: string): Rollback {
  try {
    if (landing) writeJournal(worktree, journal);
    const rollback = rollBack(worktree, journal.checkpoint, { ...journal, reason });
    endRun(worktree, journal);
    return rollback;
  } catch (cause) {
    const { attempt, pin } = storageOf(worktree, journal.id);
    throw new GuardError(
      `The rollback could not be finished: ${messageOf(cause)}\nThe work is still in the tree or under ` +
        `${attempt}, and the files from before the run are under ${pin}. ` +
        `Remove the cause, then run \`qgate recover\`. To keep the tree as it is instead, delete ${journalFile(worktree)}.`,
      'ROLLBACK_FAIL',
      { cause, rollbackError: cause },
    );
  }
}

function rollBack(worktree: Worktree, checkpoint: Checkpoint, run: RollbackOptions): Rollback {
  removeStaleGitLocks(worktree, checkpoint);
  const notes = run.clean ? setAsideFolders(worktree, checkpoint) : [];
  const tree = snapshotEverything(worktree, checkpoint);
  const changes = findRefChanges(worktree, checkpoint.refs);
  notes.push(...keepHistory(worktree, checkpoint, tipsAtRisk(worktree, changes, checkpoint.baseline)));
  const saved = keepWork(worktree, checkpoint, tree, run);
  notes.push(...saved.notes);

  removeAddedFiles(worktree, checkpoint, tree, run);
  notes.push(...restoreFiles(worktree, checkpoint));
  notes.push(
    ...checkpoint.submodules.flatMap((inner) => rollBackSubmodule(worktree, checkpoint, inner, run)),
  );
  for (const { path } of checkpoint.emptySubmodules)
    notes.push(...makeFolders(worktree, checkpoint, parentsOf(`${path}/`)));
  if (run.clean) restoreFolders(worktree, checkpoint);
  restoreExclude(worktree, checkpoint.exclude);
  notes.push(...undoRefChanges(worktree, checkpoint.refs, changes));
  restoreIndex(worktree, checkpoint);
  forgetOperations(worktree);
  // The files that were written back have new times, which git's plumbing would take for edits.
  // This runs with the person's own settings, so that a sparse or split index stays one.
  tryGit(['update-index', '-q', '--refresh'], { cwd: worktree.root });

  const unclaimed = leaveUnclaimed(worktree, checkpoint, changes);
  // What was kept beside the files is found, and later pruned, by way of an attempt.
  const { id } = checkpoint;
  const needsAttempt =
    saved.attempt === null &&
    (notes.length > 0 || refsUnder(worktree, storageOf(worktree, id).keptRefs).length > 0);
  return {
    attempt: needsAttempt ? saveAttempt(worktree, checkpoint, { ...run, id, tree }) : saved.attempt,
    notes: [...notes, ...unclaimed],
  };
}

/** A rollback that was cut short has saved the work already, but the tree may have been edited since. */
function keepWork(worktree: Worktree, checkpoint: Checkpoint, tree: string, run: RollbackOptions): Rollback {
  const { id } = checkpoint;
  const saveAs = (name: string) => saveAttempt(worktree, checkpoint, { ...run, id: name, tree });
  const ref = storageOf(worktree, id).attempt;
  const saved = readAttempts(worktree, `${ref}*`).filter((each) => each.id.replace(/\.\d+$/, '') === id);
  const first = saved.find((each) => each.id === id);
  if (!first) return { attempt: tree === checkpoint.tree ? null : saveAs(id), notes: [] };

  const unsaved = new Set(pathsBetween(worktree, first.commit, tree));
  const edits = diffTrees(worktree, checkpoint.tree, tree);
  if (!edits.some(({ path, kind }) => kind !== 'deleted' && unsaved.has(path)))
    return { attempt: first, notes: [] };
  const later = saveAs(`${id}.${saved.length + 1}`);
  return {
    attempt: first,
    notes: [`Edits made since the rollback was cut short are kept as the attempt ${later.id}.`],
  };
}

function removeAddedFiles(
  worktree: Worktree,
  checkpoint: Checkpoint,
  tree: string,
  { clean }: RollbackOptions,
): void {
  const tracked = clean ? null : new Set(worktree.fields(['ls-files', '-z']));
  for (const { path, kind, mode } of diffTrees(worktree, checkpoint.tree, tree)) {
    if (kind === 'added' && mode !== GITLINK && (tracked?.has(path) ?? true)) {
      rmSync(onDisk(worktree.root, path), { force: true });
    }
  }
  for (const path of listNoLongerSparse(worktree, checkpoint)) removeFile(worktree.root, path);
}

function rollBackSubmodule(
  parent: Worktree,
  checkpoint: Checkpoint,
  submodule: Submodule,
  run: RollbackOptions,
) {
  const { path, gitDir } = submodule;
  const inner = openSubmodule(parent, submodule);
  const name = describePaths([path]);
  if (!existsSync(inner.gitDir)) {
    throw new Error(`the repository of the submodule ${name} is gone from ${inner.gitDir}. Put it back.`);
  }
  const notes = makeFolders(parent, checkpoint, parentsOf(`${path}/`));
  if (!statOf(inner.root, '.git')) writeFileSync(join(inner.root, '.git'), `gitdir: ${gitDir}\n`);
  restoreWorktreeSetting(inner);
  const rollback = rollBack(inner, submodule.checkpoint, run);
  if (rollback.attempt) {
    notes.push(`The work in the submodule ${name} is kept there, as its own attempt ${rollback.attempt.id}.`);
  }
  return [...notes, ...rollback.notes.map((note) => `In ${name}: ${note}`)];
}

/** `git mv` tells a submodule's repository its new folder. Left so, even the parent's `git status` would fail. */
function restoreWorktreeSetting(submodule: Worktree): void {
  const { root, gitDir } = submodule;
  const setting = ['config', '--file', join(gitDir, 'config'), 'core.worktree'];
  const options = { env: { GIT_CONFIG: undefined } };
  const folder = submodule.ask(setting, options);
  if (folder !== null && resolve(gitDir, toText(folder)) !== root)
    submodule.run([...setting, relative(gitDir, root)], options);
}
