import { existsSync } from 'node:fs';
import { forgetOperations, operationInProgress } from '../../git/operations.ts';
import { describePaths, type RawPath, statOf } from '../../git/raw-path.ts';
import { isUnnamed, updateRefs } from '../../git/refs.ts';
import { pathsBetween, treeOf } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { type Checkpoint, commitEditsBefore, openSubmodule } from '../checkpoint/checkpoint.ts';
import { snapshotEverything } from '../checkpoint/snapshot.ts';
import { findRefChanges } from '../rollback/find-ref-changes.ts';
import { findIgnoredFiles, keepHistory, listNewCommits, tipsAtRisk } from '../rollback/keep-history.ts';
import { removeStaleGitLocks, restoreIndex } from '../rollback/restore-files.ts';
import { changesToUndo, leaveUnclaimed, undoRefChanges } from '../rollback/undo-ref-changes.ts';
import { storageOf } from '../storage.ts';

/** Leaves the files as they are, and gives the person's branch, index and stash back. Returns notes. */
export function keepUncommitted(worktree: Worktree, checkpoint: Checkpoint): string[] {
  const reworked = keepReworkedEdits(worktree, checkpoint);
  removeStaleGitLocks(worktree, checkpoint);
  const { notes } = settleRefs(worktree, checkpoint, { keepCommits: false });
  restoreIndex(worktree, checkpoint);
  return [...notes, ...reworked, ...settleSubmodules(worktree, checkpoint)];
}

/** Returns to the first branch and gives the person's refs back. New branches, tags and stashes stay. */
export function settleRefs(
  worktree: Worktree,
  checkpoint: Checkpoint,
  { keepCommits }: { keepCommits: boolean },
) {
  const { baseline, refs } = checkpoint;
  const changes = findRefChanges(worktree, refs);
  const { branch, head } = changes.now;
  const staysOnTop =
    keepCommits && branch === refs.branch && head !== null && isSimplyOnTop(worktree, checkpoint, head);
  const parent = staysOnTop ? head : baseline;

  const unwanted = changesToUndo(changes, staysOnTop ? branch : null);
  const kept = keepHistory(worktree, checkpoint, tipsAtRisk(worktree, unwanted, parent));
  const lost = undoRefChanges(worktree, { ...refs, head: parent }, unwanted);
  forgetOperations(worktree);
  return { parent, notes: [...kept, ...lost, ...leaveUnclaimed(worktree, checkpoint, unwanted)] };
}

function isSimplyOnTop(worktree: Worktree, checkpoint: Checkpoint, head: string): boolean {
  if (head === checkpoint.baseline) return true;
  return (
    operationInProgress(worktree) === undefined &&
    worktree.ask(['merge-base', '--is-ancestor', checkpoint.baseline, head]) !== null &&
    findIgnoredFiles(worktree, checkpoint, listNewCommits(worktree, checkpoint, [head])).length === 0
  );
}

/** After green work: gives back what the person had in each submodule. Returns notes. */
export function settleSubmodules(parent: Worktree, { submodules }: Checkpoint): string[] {
  return submodules
    .filter(({ path }) => statOf(parent.root, `${path}/.git`))
    .flatMap((submodule) =>
      settle(openSubmodule(parent, submodule), submodule.checkpoint).map(
        (note) => `In ${describePaths([submodule.path])}: ${note}`,
      ),
    );
}

/** Where a submodule's HEAD stands is part of the work, so it stays, and its branch with it. */
function settle(worktree: Worktree, checkpoint: Checkpoint): string[] {
  const reworked = keepReworkedEdits(worktree, checkpoint);
  removeStaleGitLocks(worktree, checkpoint);
  const changes = findRefChanges(worktree, checkpoint.refs);
  const { head } = changes.now;
  const unwanted = changesToUndo(changes, changes.now.branch);
  const branch = unwanted.moved.some(({ name }) => name === changes.now.branch) ? null : changes.now.branch;
  const kept = keepHistory(worktree, checkpoint, tipsAtRisk(worktree, unwanted, head));
  const lost = undoRefChanges(worktree, { ...checkpoint.refs, branch, head }, unwanted);
  if (head === checkpoint.baseline) {
    restoreIndex(worktree, checkpoint);
    forgetOperations(worktree);
  } else if (head !== null && checkpoint.stagedTree === treeOf(worktree, checkpoint.baseline)) {
    worktree.run(['reset', '--quiet']);
  }
  const abandoned = keepAbandoned(worktree, checkpoint, branch);
  const unclaimed = leaveUnclaimed(worktree, checkpoint, unwanted);
  return [
    ...kept,
    ...lost,
    ...unclaimed,
    ...reworked,
    ...abandoned,
    ...settleSubmodules(worktree, checkpoint),
  ];
}

/** The person's commits that HEAD or its branch has left, if nothing else leads to them. They may be unpushed. */
function keepAbandoned(
  worktree: Worktree,
  { id, baseline, refs }: Checkpoint,
  branch: string | null,
): string[] {
  return [...new Set([baseline, refs.tips[branch ?? ''] ?? baseline])]
    .filter((tip) => isUnnamed(worktree, tip, ['HEAD']))
    .map((tip) => {
      const ref = `${storageOf(worktree, id).editsBefore}_${tip.slice(0, 12)}`;
      updateRefs(worktree, [[ref, tip]]);
      return `The run left a commit of yours on no branch. It is kept as ${ref}.`;
    });
}

/** Paths that the person had edited before the run, and that are now as HEAD had them or went with their submodule. */
export function listDiscardedEdits(worktree: Worktree, checkpoint: Checkpoint): RawPath[] {
  const { baseline, edited, submodules } = checkpoint;
  const isComparable = edited.length > 0 && existsSync(`${worktree.root}/.git`);
  const stillEdited = new Set(
    isComparable ? pathsBetween(worktree, baseline, snapshotEverything(worktree, checkpoint)) : [],
  );
  return [
    ...edited.filter((path) => !stillEdited.has(path)),
    ...submodules.flatMap((submodule) =>
      listDiscardedEdits(openSubmodule(worktree, submodule), submodule.checkpoint).map(
        (path) => `${submodule.path}/${path}`,
      ),
    ),
  ];
}

/** Building on an edit cannot be told from overwriting it, and the checkpoint holds the only other copy. Returns notes. */
function keepReworkedEdits(worktree: Worktree, checkpoint: Checkpoint): string[] {
  const { id, edited, tree } = checkpoint;
  if (edited.length === 0) return [];
  const changed = new Set(pathsBetween(worktree, tree, snapshotEverything(worktree, checkpoint)));
  const reworked = edited.filter((path) => changed.has(path));
  if (reworked.length === 0) return [];

  const ref = storageOf(worktree, id).editsBefore;
  updateRefs(worktree, [[ref, commitEditsBefore(worktree, checkpoint)]]);
  return [`The run changed ${describePaths(reworked)}, which you had edited. Your version: git show ${ref}`];
}
