import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sizesOf } from '../../git/blobs.ts';
import { QGATE_IDENTITY } from '../../git/identity.ts';
import { toText } from '../../git/raw-path.ts';
import { deleteRefs, type Refs, readRefs, type Stash, updateRefs } from '../../git/refs.ts';
import type { Worktree } from '../../git/worktree.ts';

/** What happened to the refs in this working tree. Others may have been at work in theirs. */
export interface RefChanges {
  now: Refs;
  /** Branches and tags; null where there was, or is, none. */
  moved: { name: string; from: string | null; to: string | null }[];
  pushed: Stash[];
  dropped: Stash[];
}

export function findRefChanges(worktree: Worktree, start: Refs): RefChanges {
  const now = readRefs(worktree);
  const elsewhere = new Set([...start.elsewhere, ...now.elsewhere].filter((name) => name !== start.branch));
  if (now.branch !== null && !start.elsewhere.includes(now.branch)) elsewhere.delete(now.branch);
  const foreign = commitsSeenOnlyElsewhere(worktree);

  const moved = Object.keys({ ...start.tips, ...now.tips })
    .map((name) => ({ name, from: start.tips[name] ?? null, to: now.tips[name] ?? null }))
    .filter(({ from, to }) => from !== to)
    .filter(({ name, to }) => name === start.branch || !(elsewhere.has(name) || foreign.has(to ?? '')));
  const isOurs = ({ message, base }: Stash) => {
    const branch = `refs/heads/${/^(?:WIP on|On) ([^:]+):/.exec(message)?.[1]}`;
    return branch === start.branch || !(elsewhere.has(branch) || foreign.has(base));
  };
  const onlyIn = (these: Refs, those: Refs) =>
    these.stashes.filter((stash) => !includes(those.stashes, stash) && isOurs(stash));
  return { now, moved, pushed: onlyIn(now, start), dropped: onlyIn(start, now) };
}

/** What green work may not keep: its changes to the person's refs but one, and new refs in the way of those. */
export function changesToUndo(changes: RefChanges, spared: string | null): RefChanges {
  const old = changes.moved.filter(({ name, from }) => from !== null && name !== spared);
  const inTheWay = changes.moved.filter(
    ({ name, from }) =>
      from === null &&
      old.some((each) => name.startsWith(`${each.name}/`) || each.name.startsWith(`${name}/`)),
  );
  return { ...changes, moved: [...old, ...inTheWay], pushed: [] };
}

/** Undoes these changes and puts HEAD where `start` has it. Touches neither files nor index. */
export function undoRefChanges(worktree: Worktree, start: Refs, changes: RefChanges): string[] {
  const { now, moved } = changes;
  const why = 'qgate: back to the start of the run';
  const old = moved.flatMap(({ name, from }) => (from === null ? [] : [[name, from] as [string, string]]));
  const sizes = sizesOf(
    worktree,
    old.map(([, oid]) => oid),
  );
  const isGone = (_: unknown, at: number) => Number.isNaN(sizes[at]);

  // In two steps, since a new `a/b` stands in the way of an old `a`.
  deleteRefs(
    worktree,
    moved.filter(({ from }) => from === null).map(({ name }) => name),
  );
  updateRefs(
    worktree,
    old.filter((ref, at) => !isGone(ref, at)),
    why,
  );
  if (start.branch === null) {
    // `git status` reads where HEAD is detached from the last message of this form.
    const checkout = `checkout: moving from ${now.head} to ${start.head}`;
    if (now.branch !== null || now.head !== start.head)
      updateRefs(worktree, [['HEAD', start.head]], checkout);
  } else if (now.branch !== start.branch) {
    worktree.run(['symbolic-ref', '-m', why, 'HEAD', toText(start.branch)]);
  }
  undoStashChanges(worktree, start, changes);
  return old.filter(isGone).map(([name]) => `${toText(name)} could not be put back: its object was pruned.`);
}

function undoStashChanges(worktree: Worktree, start: Refs, { now, pushed, dropped }: RefChanges): void {
  // An entry can only go on top, so those above a missing one are taken off and stored again.
  const firstMissing = start.stashes.findIndex((stash) => includes(dropped, stash));
  const again = (firstMissing === -1 ? [] : start.stashes.slice(firstMissing)).filter(
    (stash) => includes(dropped, stash) || includes(now.stashes, stash),
  );
  for (const [at, stash] of now.stashes.entries()) {
    if (includes(pushed, stash) || includes(again, stash)) {
      worktree.run(['stash', 'drop', '--quiet', `stash@{${now.stashes.length - 1 - at}}`]);
    }
  }
  for (const { oid, message } of again) {
    const args = ['update-ref', '--create-reflog', '-m', toText(message) || 'stash', 'refs/stash', oid];
    worktree.run(args, { env: QGATE_IDENTITY });
  }
}

/** Git does not record who moved a ref, but each worktree has its own log of where HEAD has been. */
function commitsSeenOnlyElsewhere(worktree: Worktree): Set<string> {
  const linked = join(worktree.commonDir, 'worktrees');
  if (!existsSync(linked)) return new Set();
  const visited = (gitDir: string) =>
    worktree.ask(['rev-list', '--walk-reflogs', 'HEAD', '--'], { env: { GIT_DIR: gitDir } })?.split('\n') ??
    [];
  const ours = new Set(visited(worktree.gitDir));
  const others = [worktree.commonDir, ...readdirSync(linked).map((name) => join(linked, name))];
  return new Set(
    others
      .filter((gitDir) => gitDir !== worktree.gitDir)
      .flatMap(visited)
      .filter((commit) => commit !== '' && !ours.has(commit)),
  );
}

function includes(stashes: readonly Stash[], { oid }: Stash): boolean {
  return stashes.some((stash) => stash.oid === oid);
}
