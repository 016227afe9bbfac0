import { statSync } from 'node:fs';
import { join } from 'node:path';
import { canEditTree, editTree } from '../git/edit-tree.ts';
import { commitsMadeIn, type HeadMove, otherGitDirs, readHeadLog } from '../git/head-log.ts';
import { setEntries, withScratchIndex } from '../git/index-file.ts';
import { mergeCommits } from '../git/merge-commits.ts';
import { statOf } from '../git/raw-path.ts';
import { setStandIns } from '../git/save-snapshot.ts';
import { ABSENT, commitOf, commitTree, treeOf } from '../git/trees.ts';
import type { Worktree } from '../git/worktree.ts';
import type { Store } from '../store/store.ts';
import { findLeftCommits } from './left-commits.ts';
import type { TreeManifest } from './tree-manifest.ts';

/**
 * The tree that a turn's work is compared with: the one noted at the prompt, with what a pull or a switch of branch
 * brought in. Amends, resets and rebases do not move it. Null in a repository that has nothing to compare with.
 */
export function startTreeOf(
  store: Store,
  worktree: Worktree,
  folder: string,
  manifests: Record<string, TreeManifest> = {},
  startedAtMs = 0,
  committed = commitOf(worktree, 'HEAD'),
): string | null {
  const head = committed && withOpenMerge(worktree, committed, startedAtMs);
  const own = manifests[folder];
  if (own && (own.head === null || own.head === head || head === null)) return treeFrom(worktree, own);
  const noted = (own ?? Object.values(manifests)[0])?.head;
  // An amend and a `git gc` together can remove the noted commit.
  if (!head || !noted || !commitOf(worktree, noted)) return head && treeOf(worktree, head);

  const fork = forkOf(worktree, noted, head);
  const log = readHeadLog(worktree);
  const left = findLeftCommits(store, worktree, startedAtMs);
  const incoming = newerOf(
    worktree,
    findIncoming(worktree, log, left, { head, noted, startedAtMs }),
    findArrival(log, left, noted),
  );
  // In another worktree or on another branch, what differs from the noted tree is not all the agent's doing.
  if (!own || (fork !== noted && hasSwitched(worktree, log, own)))
    return treeOf(worktree, incoming ?? fork ?? head);

  const tree = treeFrom(worktree, own);
  const base = incoming && forkOf(worktree, noted, incoming);
  if (!base) return tree;
  const ours = commitTree(worktree, tree, [noted], 'The start of a turn\n');
  return mergeCommits(worktree, { base, ours, theirs: incoming }).tree;
}

/** A merge that the turn began and has not committed has brought in the other side's commits all the same. */
function withOpenMerge(worktree: Worktree, head: string, startedAtMs: number): string {
  const begunAtMs = statSync(join(worktree.gitDir, 'MERGE_HEAD'), { throwIfNoEntry: false })?.mtimeMs ?? -1;
  const other = begunAtMs >= startedAtMs && commitOf(worktree, 'MERGE_HEAD');
  return other ? commitTree(worktree, treeOf(worktree, head), [head, other], 'An open merge\n') : head;
}

/** The newest commit that HEAD has gained and that is not the agent's work, nor built on it. */
function findIncoming(
  worktree: Worktree,
  log: readonly HeadMove[],
  left: ReadonlySet<string>,
  { head, noted, startedAtMs }: { head: string; noted: string; startedAtMs: number },
): string | undefined {
  // Without a reflog, a commit that the agent made and pushed would look like one that it pulled.
  if (log.length === 0) return undefined;
  const startSeconds = Math.floor(startedAtMs / 1000);
  const logs = [log, ...otherGitDirs(worktree).map((gitDir) => readHeadLog(worktree, gitDir))];
  // The place in the log counts as well as the time, which `GIT_COMMITTER_DATE` can set to anything.
  const madeInTurn = commitsMadeIn(
    logs.flatMap((each) => [
      ...movesAfter(each, noted),
      ...each.filter(({ atSeconds }) => atSeconds >= startSeconds),
    ]),
  );
  const list = (...args: string[]) =>
    worktree.lines(['rev-list', '--ignore-missing', head, `^${noted}`, ...args, '--']);
  const unfetched = new Set(list('--not', '--remotes'));

  const own = new Set<string>();
  const unjudged = new Set(left);
  let incoming: string | undefined;
  for (const row of list('--topo-order', '--reverse', '--timestamp', '--parents')) {
    const [seconds, commit = '', ...parents] = row.split(' ');
    const isNew = unfetched.has(commit) && Number(seconds) >= startSeconds;
    if (isNew || madeInTurn.has(commit) || parents.some((parent) => own.has(parent))) own.add(commit);
    // Once others have built on a left commit upstream, taking it for the agent's would charge it with all their work.
    else if (unfetched.has(commit) && parents.some((parent) => unjudged.has(parent))) unjudged.add(commit);
    else if (!unjudged.has(commit)) incoming = commit;
  }
  return incoming;
}

/** Whether a checkout took HEAD to other commits, and none brought it back. If nothing tells, it is taken that one did. */
function hasSwitched(worktree: Worktree, log: readonly HeadMove[], { head, branch }: TreeManifest): boolean {
  if (branch && worktree.ask(['symbolic-ref', '--quiet', 'HEAD']) === `refs/heads/${branch}`) return false;
  if (!log.some(({ commit }) => commit === head)) return true;
  const moves = movesAfter(log, head);
  const away = moves.find(
    ({ checkout, commit }, at) => checkout && commit !== (moves[at - 1]?.commit ?? head),
  );
  return (
    away !== undefined && away.checkout?.from !== moves.findLast(({ checkout }) => checkout)?.checkout?.to
  );
}

/** Where the branch that HEAD has switched to stood when the turn first came to it, unless that commit is an agent's. */
function findArrival(log: readonly HeadMove[], left: ReadonlySet<string>, noted: string): string | undefined {
  if (!log.some(({ commit }) => commit === noted)) return undefined;
  const moves = movesAfter(log, noted);
  const branch = moves.findLast(({ checkout }) => checkout)?.checkout?.to;
  const arrival = moves.find(({ checkout }) => checkout && checkout.to === branch)?.commit;
  return arrival && !left.has(arrival) && !commitsMadeIn(moves).has(arrival) ? arrival : undefined;
}

/** An amend or a reset leaves the commit that the agent arrived at ahead of all that HEAD has kept from others. */
function newerOf(worktree: Worktree, incoming: string | undefined, arrival: string | undefined) {
  return arrival && (!incoming || forkOf(worktree, incoming, arrival) === incoming) ? arrival : incoming;
}

/** The moves since HEAD last stood at a commit; all of them if it never did. */
function movesAfter(log: readonly HeadMove[], commit: string | null): HeadMove[] {
  return log.slice(log.findLastIndex((move) => move.commit === commit) + 1);
}

function forkOf(worktree: Worktree, one: string, other: string): string | null {
  return one === other ? one : worktree.ask(['merge-base', one, other]);
}

function treeFrom(worktree: Worktree, { head, files, unstored = [] }: TreeManifest): string {
  if (head && files.length + unstored.length === 0) return treeOf(worktree, head);
  const entries = files.flatMap(([path, blob]) => {
    // A manifest holds no modes, and a script must still be able to run when the base is measured.
    const isExecutable = ((statOf(worktree.root, path)?.mode ?? 0) & 0o100) !== 0;
    if (blob) return [{ path, mode: isExecutable ? '100755' : '100644', oid: blob }];
    return head ? [{ path, mode: ABSENT, oid: '0'.repeat(head.length) }] : [];
  });
  if (head && unstored.length === 0 && canEditTree(files.map(([path]) => path)))
    return editTree(worktree, head, entries);
  return withScratchIndex(null, (index) => {
    if (head) worktree.run(['read-tree', head], { index });
    setEntries(worktree, entries, index);
    setStandIns(worktree, unstored, index);
    return worktree.run(['write-tree'], { index });
  });
}
