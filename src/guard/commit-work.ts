import { fallbackIdentity } from '../git/identity.ts';
import { setEntries, updatePaths, withScratchIndex } from '../git/index-file.ts';
import { autostashes, forgetOperations, operationInProgress } from '../git/operations.ts';
import { describePaths } from '../git/raw-path.ts';
import { updateRefs } from '../git/refs.ts';
import { commitOf, diffTrees, type TreeChange, treeOf } from '../git/trees.ts';
import type { Worktree } from '../git/worktree.ts';
import { describeEnding } from '../process/describe.ts';
import { runCommand } from '../process/run-command.ts';
import type { Checkpoint } from './checkpoint.ts';
import { findIgnoredFiles, keepHistory, listNewCommits, tipOfRef } from './history.ts';
import { type Journal, writeJournal } from './journal.ts';
import { findRefChanges, undoRefChanges } from './ref-changes.ts';
import { removeLeftLocks, restoreIndex } from './restore-index.ts';
import { takeSnapshot } from './snapshot.ts';

const HOOKS_TIMEOUT_MS = 10 * 60_000;

export interface CommitOptions {
  message: string;
  signal?: AbortSignal;
}

export type CommitResult =
  | { kind: 'committed'; sha: string; notes: string[] }
  | {
      kind: 'rejected';
      reason: string;
      output: string;
      /** A hook rewrote the work, as a formatter does. Once that has been checked too, commit again. */
      hookChangedFiles?: true;
    };

/** Commits the snapshot, and nothing else, where the run began. No file in the tree is touched. */
export async function commitWork(
  worktree: Worktree,
  journal: Journal,
  options: CommitOptions,
): Promise<CommitResult> {
  const { checkpoint } = journal;
  const snapshot = takeSnapshot(worktree, checkpoint);
  if (snapshot.uncommittable.length > 0) {
    const paths = describePaths(snapshot.uncommittable);
    return rejected(`a commit cannot hold the work in a nested repository or a dirty submodule: ${paths}`);
  }
  const hidden = hiddenEdits(worktree, checkpoint);
  const edited = new Set(diffTrees(worktree, checkpoint.tree, snapshot.tree).map(({ path }) => path));
  const entangled = hidden.map(({ path }) => path).filter((path) => edited.has(path));
  if (entangled.length > 0) {
    return rejected(
      `the change to ${describePaths(entangled)} is mixed with edits that assume-unchanged or skip-worktree keeps out of commits`,
    );
  }
  const tree = hidden.length === 0 ? snapshot.tree : without(worktree, snapshot.tree, hidden);

  removeLeftLocks(worktree, checkpoint);
  const { parent, notes } = settleRefs(worktree, checkpoint);
  stage(worktree, checkpoint, tree);
  const isCommitted = tree === treeOf(worktree, parent);
  if (isCommitted && parent === checkpoint.baseline) return rejected('there is nothing to commit');
  journal.landing = { parent, tree };
  writeJournal(worktree, journal);
  if (isCommitted) return { kind: 'committed', sha: parent, notes };

  const { root: cwd } = worktree;
  const result = await runCommand(['git', 'commit', '--quiet', '--cleanup=whitespace', '--file=-'], {
    cwd,
    timeoutMs: HOOKS_TIMEOUT_MS,
    env: fallbackIdentity(cwd),
    stdin: { text: options.message },
    signal: options.signal,
  });
  // The commit stands even if a post-commit hook then failed.
  const sha = findLanded(worktree, journal);
  if (sha !== null) return { kind: 'committed', sha, notes };
  delete journal.landing;
  writeJournal(worktree, journal);
  if (commitOf(worktree, 'HEAD') === parent)
    return rejected(`git commit ${describeEnding(result)}`, result.output);

  updateRefs(worktree, [[checkpoint.refs.branch ?? 'HEAD', parent]], 'qgate: a hook changed the work');
  const reason = 'a commit hook changed the work after it was checked';
  return { kind: 'rejected', reason, output: result.output, hookChangedFiles: true };
}

/** The run's green commit, if it is on the branch. */
export function findLanded(worktree: Worktree, { landing, checkpoint }: Journal): string | null {
  if (!landing) return null;
  const { parent, tree } = landing;
  if (treeOf(worktree, parent) === tree) return parent;
  const args = ['rev-list', '--no-commit-header', '--ignore-missing', '--format=%P %T %H', '--stdin'];
  const rows = worktree.lines(args, { input: `${checkpoint.refs.branch ?? 'HEAD'}\n^${parent}\n` });
  return rows.find((row) => row.startsWith(`${parent} ${tree} `))?.slice(-parent.length) ?? null;
}

function rejected(reason: string, output = ''): CommitResult {
  return { kind: 'rejected', reason, output };
}

/** The changes that take the person's hidden edits back out of a snapshot. */
function hiddenEdits(worktree: Worktree, { flagged, tree, stagedTree }: Checkpoint): TreeChange[] {
  const paths = new Set(flagged.map(({ path }) => path));
  return diffTrees(worktree, tree, stagedTree).filter(({ path }) => paths.has(path));
}

function without(worktree: Worktree, tree: string, hidden: readonly TreeChange[]): string {
  return withScratchIndex(null, (index) => {
    worktree.run(['read-tree', tree], { index });
    setEntries(worktree, hidden, index);
    return worktree.run(['write-tree'], { index });
  });
}

/** Returns to the first branch and gives the person's refs back. New branches, tags and stashes stay. */
function settleRefs(worktree: Worktree, checkpoint: Checkpoint) {
  const { baseline, refs } = checkpoint;
  const changes = findRefChanges(worktree, refs);
  const { branch, head } = changes.now;
  const staysOnTop = branch === refs.branch && head !== null && isSimplyOnTop(worktree, checkpoint, head);
  const parent = staysOnTop ? head : baseline;
  const moved = changes.moved.filter(({ name, from }) => from !== null && !(staysOnTop && name === branch));

  const kept = keepHistory(worktree, checkpoint, [
    ...moved.flatMap(({ name, to }) => (to === null ? [] : [tipOfRef(name, to)])),
    ...(branch === null && head !== null && head !== parent
      ? [{ label: 'The detached HEAD', oid: head }]
      : []),
    ...autostashes(worktree).map((oid) => ({ label: 'The autostash', oid })),
  ]);
  const lost = undoRefChanges(worktree, { ...refs, head: parent }, { ...changes, moved, pushed: [] });
  forgetOperations(worktree);
  return { parent, notes: [...kept, ...lost] };
}

function isSimplyOnTop(worktree: Worktree, checkpoint: Checkpoint, head: string): boolean {
  if (head === checkpoint.baseline) return true;
  return (
    operationInProgress(worktree) === undefined &&
    worktree.ask(['merge-base', '--is-ancestor', checkpoint.baseline, head]) !== null &&
    findIgnoredFiles(worktree, checkpoint, listNewCommits(worktree, checkpoint, [head])).length === 0
  );
}

/** Sets out from the person's index, so that its flags stay and the agent's are dropped. */
function stage(worktree: Worktree, checkpoint: Checkpoint, tree: string): void {
  restoreIndex(worktree, checkpoint);
  const changes = diffTrees(worktree, checkpoint.stagedTree, tree);
  setEntries(worktree, changes);
  // Stages nothing new, but a file whose line ends alone have changed would go on showing as modified.
  worktree.run(['add', '--update']);
  const replaced = new Set(changes.filter(({ kind }) => kind === 'modified').map(({ path }) => path));
  const flagged = checkpoint.flagged.filter(({ path }) => replaced.has(path));
  updatePaths(
    worktree,
    ['--assume-unchanged'],
    flagged.filter((entry) => entry.assumeUnchanged).map(({ path }) => path),
  );
  updatePaths(
    worktree,
    ['--skip-worktree'],
    flagged.filter((entry) => entry.skipWorktree).map(({ path }) => path),
  );
}
