import { join } from 'node:path';
import { fallbackIdentity } from '../../git/identity.ts';
import { setEntries, updatePaths } from '../../git/index-file.ts';
import { isOtherWorktree } from '../../git/project-key.ts';
import { describePaths, type RawPath } from '../../git/raw-path.ts';
import { updateRefs } from '../../git/refs.ts';
import { commitOf, diffTrees, treeOf } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { describeEnding } from '../../process/describe.ts';
import { runCommand } from '../../process/run-command.ts';
import type { Checkpoint } from '../checkpoint/checkpoint.ts';
import { ignoredFolderLinks, selfIgnoringFolders } from '../checkpoint/ignore-rules.ts';
import { type Journal, writeJournal } from '../checkpoint/journal.ts';
import { listCreated } from '../checkpoint/snapshot.ts';
import { removeStaleGitLocks, restoreIndex } from '../rollback/restore-files.ts';
import { settleRefs, settleSubmodules } from './settle.ts';
import { treeToCommit } from './tree-to-commit.ts';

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
  const work = treeToCommit(worktree, checkpoint);
  if ('obstacle' in work) return rejected(work.obstacle);
  const { tree } = work;

  removeStaleGitLocks(worktree, checkpoint);
  const { parent, notes } = settleRefs(worktree, checkpoint, { keepCommits: true });
  notes.push(...settleSubmodules(worktree, checkpoint));
  stage(worktree, checkpoint, tree);
  const untracked = worktree.fields(['ls-files', '-z', '--others', '--exclude-standard']);
  const folderLinks = ignoredFolderLinks(worktree, untracked);
  // They may be secrets, so they are not committed, and left untracked they would stop every later run.
  const exposed = untracked.filter(
    (path) => !folderLinks.includes(path) && !isOtherWorktree(worktree.root, path),
  );
  if (exposed.length > 0) return rejected(`the change stops git from ignoring ${describePaths(exposed)}`);
  notes.push(...noteLeftOut(worktree, checkpoint, folderLinks));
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
  const args = ['rev-list', '--ignore-missing', '--format=%P %T %H', '--stdin'];
  const rows = worktree.lines(args, { input: `${checkpoint.refs.branch ?? 'HEAD'}\n^${parent}\n` });
  return rows.find((row) => row.startsWith(`${parent} ${tree} `))?.slice(-parent.length) ?? null;
}

function rejected(reason: string, output = ''): CommitResult {
  return { kind: 'rejected', reason, output };
}

/** The gates saw these files, and a fresh clone will not have them. */
function noteLeftOut(worktree: Worktree, checkpoint: Checkpoint, folderLinks: readonly RawPath[]): string[] {
  const paths = listCreated(worktree, checkpoint, join(worktree.gitDir, 'index'));
  const caches = selfIgnoringFolders(worktree.root, paths);
  const links = paths.filter((path) => folderLinks.includes(path));
  const ignored = paths.filter(
    (path) => !links.includes(path) && !caches.some((folder) => path.startsWith(folder)),
  );
  const note = (why: string, left: RawPath[]) =>
    left.length > 0 ? [`Not committed, since ${why}: ${describePaths(left)}.`] : [];
  return [
    ...note('the change makes git ignore it', ignored),
    ...note('it is a link in the place of an ignored folder', links),
  ];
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
