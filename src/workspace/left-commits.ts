// A stop judges only the tree in front of it. What a turn commits and then leaves, as on another branch, is judged
// by the turn that brings it back.
import { commitsMadeIn, readHeadLogAfter } from '../git/head-log.ts';
import type { Worktree } from '../git/worktree.ts';
import type { Store } from '../store/store.ts';
import type { TreeManifest } from './tree-manifest.ts';

interface LeftCommit {
  commit: string;
  /** The start of the turn that has brought it back, and so answers for it. */
  judgedInTurnMs?: number;
}

/** Each amend and rebase leaves commits that never come back, so only the latest are kept. */
const MOST_KEPT = 2000;

/** By the git folder that a repository's worktrees share. */
const leftIn = (store: Store) => store.records<LeftCommit[]>('left-commits', null);

/** At a stop: adds the turn's commits that HEAD lacks, and marks the earlier ones that HEAD has gained. */
export function noteLeftCommits(
  store: Store,
  worktree: Worktree,
  { head, headLogEnd }: TreeManifest,
  startedAtMs: number,
): void {
  if (!headLogEnd) return;
  const made = commitsMadeIn(readHeadLogAfter(worktree, headLogEnd, startedAtMs));
  if (made.size === 0 && findLeftCommits(store, worktree, startedAtMs).size === 0) return;
  const range = head ? ['HEAD', `^${head}`] : ['HEAD'];
  const gained = new Set(worktree.ask(['rev-list', '--ignore-missing', ...range, '--'])?.split('\n'));
  leftIn(store).update(worktree.commonDir, (earlier = []) =>
    [
      ...earlier
        .filter(({ commit }) => !made.has(commit))
        .map((each) =>
          isUnjudgedBefore(each, startedAtMs)
            ? { commit: each.commit, judgedInTurnMs: gained.has(each.commit) ? startedAtMs : undefined }
            : each,
        ),
      ...[...made].filter((commit) => !gained.has(commit)).map((commit) => ({ commit })),
    ].slice(-MOST_KEPT),
  );
}

/** The commits that a turn answers for if it brings them in, however old they are. */
export function findLeftCommits(store: Store, { commonDir }: Worktree, startedAtMs: number): Set<string> {
  const left = leftIn(store).get(commonDir) ?? [];
  return new Set(left.filter((each) => isUnjudgedBefore(each, startedAtMs)).map(({ commit }) => commit));
}

function isUnjudgedBefore({ judgedInTurnMs }: LeftCommit, startedAtMs: number): boolean {
  return judgedInTurnMs === undefined || judgedInTurnMs === startedAtMs;
}
