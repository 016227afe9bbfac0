import { commitsMadeIn, otherGitDirs, readHeadLog } from '../../git/head-log.ts';
import { type Refs, readRefs, type Stash } from '../../git/refs.ts';
import type { Worktree } from '../../git/worktree.ts';

/** A branch or a tag; null where there was, or is, none. */
export interface MovedRef {
  name: string;
  from: string | null;
  to: string | null;
}

interface Differences {
  moved: MovedRef[];
  pushed: Stash[];
  dropped: Stash[];
}

/** What was done to the refs from this working tree. All worktrees share them, and others may have been at work. */
export interface RefChanges extends Differences {
  now: Refs;
  /** What may have been done from here or from elsewhere. It is never undone. */
  unclaimed: Differences;
}

type Owner = 'ours' | 'theirs' | 'unknown';

export function findRefChanges(worktree: Worktree, start: Refs): RefChanges {
  const now = readRefs(worktree);
  const all: Differences = {
    moved: Object.keys({ ...start.tips, ...now.tips })
      .map((name) => ({ name, from: start.tips[name] ?? null, to: now.tips[name] ?? null }))
      .filter(({ from, to }) => from !== to),
    pushed: now.stashes.filter((stash) => !includesStash(start.stashes, stash)),
    dropped: start.stashes.filter((stash) => !includesStash(now.stashes, stash)),
  };
  if (all.moved.every(({ name }) => name === start.branch) && all.pushed.length + all.dropped.length === 0)
    return { ...all, now, unclaimed: { moved: [], pushed: [], dropped: [] } };

  const owners = findOwners(worktree, start, now, all);
  const ownedBy = (owner: Owner): Differences => ({
    moved: all.moved.filter((ref) => owners.get(ref) === owner),
    pushed: all.pushed.filter((stash) => owners.get(stash) === owner),
    dropped: all.dropped.filter((stash) => owners.get(stash) === owner),
  });
  return { ...ownedBy('ours'), now, unclaimed: ownedBy('unknown') };
}

/** Git does not record who moved a ref, so this goes by where its commits were made and where it is checked out. */
function findOwners(worktree: Worktree, start: Refs, now: Refs, { moved, pushed, dropped }: Differences) {
  const log = readHeadLog(worktree);
  const madeHere = commitsMadeIn(log);
  const madeElsewhere = commitsMadeIn(
    otherGitDirs(worktree).flatMap((other) => readHeadLog(worktree, other)),
  );
  const visited = new Set(log.flatMap(({ checkout }) => (checkout ? [checkout.from, checkout.to] : [])));
  const elsewhere = new Set([...start.elsewhere, ...now.elsewhere]);

  const tips = moved.flatMap(({ name, to }) => (to === null || name === start.branch ? [] : to));
  const commits = peel(worktree, tips);
  const newCommits = new Set(listCommitsSince(worktree, start, tips));
  const wereMadeHere = (behind: string[]) =>
    listCommitsSince(worktree, start, behind, ['--not', '--remotes']).every((commit) => madeHere.has(commit));
  // A worktree that came and went during the run leaves no trace but its commits.
  const isAlone = !start.isShared && !now.isShared && elsewhere.size === 0 && wereMadeHere(tips);

  const ownerOfRef = ({ name, to }: MovedRef): Owner => {
    if (name === start.branch) return 'ours';
    if (elsewhere.has(name) && to !== null) return 'theirs';
    const commit = commits.get(to ?? '') ?? '';
    if (!newCommits.has(commit)) return isAlone || name === now.branch ? 'ours' : 'unknown';
    if (madeHere.has(commit)) return isAlone || wereMadeHere([commit]) ? 'ours' : 'unknown';
    return madeElsewhere.has(commit) ? 'theirs' : 'unknown';
  };
  const ownerOfStash = ({ message }: Stash): Owner => {
    const branch = /^(?:WIP on|On) ([^: ]+):/.exec(message)?.[1];
    const name = `refs/heads/${branch}`;
    if (name === start.branch) return 'ours';
    if (elsewhere.has(name)) return 'theirs';
    const isOurBranch = ownRefs.some((ref) => ref.name === name && ref.to !== null);
    const wasVisited = branch === undefined || visited.has(branch);
    return name === now.branch || (wasVisited && (isAlone || isOurBranch)) ? 'ours' : 'unknown';
  };

  const owners = new Map<MovedRef | Stash, Owner>(moved.map((ref) => [ref, ownerOfRef(ref)]));
  const ownRefs = moved.filter((ref) => owners.get(ref) === 'ours');
  for (const ref of listInTheWay(moved, ownRefs)) owners.set(ref, 'ours');
  for (const stash of pushed) owners.set(stash, ownerOfStash(stash));
  for (const stash of dropped) owners.set(stash, isAlone ? 'ours' : 'unknown');
  return owners;
}

/** The new refs that must go before these others can be put back, as `a/b` must for `a`. */
export function listInTheWay(moved: readonly MovedRef[], returning: readonly MovedRef[]): MovedRef[] {
  const names = returning.filter(({ from }) => from !== null).map(({ name }) => name);
  return moved.filter(
    ({ name, from }) =>
      from === null && names.some((old) => name.startsWith(`${old}/`) || old.startsWith(`${name}/`)),
  );
}

/** The commits behind these tips that no ref led to at the start. `flags` go to `rev-list`. */
export function listCommitsSince(
  worktree: Worktree,
  start: Refs,
  tips: readonly string[],
  flags: readonly string[] = [],
): string[] {
  if (tips.length === 0) return [];
  const old = [start.head ?? [], Object.values(start.tips), start.stashes.map(({ oid }) => oid)].flat();
  const input = `${[...tips, ...old.map((oid) => `^${oid}`)].join('\n')}\n`;
  return worktree.lines(['rev-list', '--ignore-missing', '--stdin', ...flags], { input });
}

export function includesStash(stashes: readonly Stash[], { oid }: Stash): boolean {
  return stashes.some((stash) => stash.oid === oid);
}

/** The object that each of these leads to. Only for an annotated tag is it another one. */
function peel(worktree: Worktree, oids: readonly string[]): Map<string, string | undefined> {
  const input = oids.map((oid) => `${oid}^{}\n`).join('');
  const peeled = input ? worktree.lines(['cat-file', '--batch-check=%(objectname)'], { input }) : [];
  return new Map(oids.map((oid, at) => [oid, peeled[at]]));
}
