import { sizesOf } from '../../git/blobs.ts';
import { QGATE_IDENTITY } from '../../git/identity.ts';
import { describePaths, toText } from '../../git/raw-path.ts';
import { deleteRefs, type Refs, updateRefs } from '../../git/refs.ts';
import type { Worktree } from '../../git/worktree.ts';
import type { Checkpoint } from '../checkpoint/checkpoint.ts';
import { storageOf } from '../storage.ts';
import { includesStash, listInTheWay, type RefChanges } from './find-ref-changes.ts';

/** What green work may not keep: its changes to the person's refs but one, and new refs in the way of those. */
export function changesToUndo(changes: RefChanges, spared: string | null): RefChanges {
  const old = changes.moved.filter(({ name, from }) => from !== null && name !== spared);
  const { unclaimed } = changes;
  return {
    ...changes,
    moved: [...old, ...listInTheWay(changes.moved, old)],
    pushed: [],
    unclaimed: { ...unclaimed, moved: unclaimed.moved.filter(({ from }) => from !== null), pushed: [] },
  };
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
  const firstMissing = start.stashes.findIndex((stash) => includesStash(dropped, stash));
  const again = (firstMissing === -1 ? [] : start.stashes.slice(firstMissing)).filter(
    (stash) => includesStash(dropped, stash) || includesStash(now.stashes, stash),
  );
  for (const [at, stash] of now.stashes.entries()) {
    if (includesStash(pushed, stash) || includesStash(again, stash)) {
      worktree.run(['stash', 'drop', '--quiet', `stash@{${now.stashes.length - 1 - at}}`]);
    }
  }
  for (const { oid, message } of again) {
    const args = ['update-ref', '--create-reflog', '-m', toText(message) || 'stash', 'refs/stash', oid];
    worktree.run(args, { env: QGATE_IDENTITY });
  }
}

/** Names the changes that are left as they are, and keeps what they took a name from. Returns notes. */
export function leaveUnclaimed(worktree: Worktree, { id }: Checkpoint, { unclaimed }: RefChanges): string[] {
  const { moved, pushed, dropped } = unclaimed;
  const names = [
    ...moved.map(({ name }) => name),
    ...[...pushed, ...dropped].map(({ message }) => `stash ${message}`),
  ];
  if (names.length === 0) return [];

  const replaced = [
    ...moved.flatMap(({ name, from, to }) => {
      const hasOnlyGrown = from && to && worktree.ask(['merge-base', '--is-ancestor', from, to]) !== null;
      return from === null || hasOnlyGrown ? [] : { name, oid: from };
    }),
    ...dropped.map(({ message, oid }) => ({ name: `stash ${message}`, oid })),
  ];
  const sizes = sizesOf(
    worktree,
    replaced.map(({ oid }) => oid),
  );
  const kept = replaced
    .filter((_, at) => !Number.isNaN(sizes[at]))
    .map((each) => ({ ...each, ref: `${storageOf(worktree, id).editsBefore}_${each.oid.slice(0, 12)}` }));
  updateRefs(worktree, [...new Map(kept.map(({ ref, oid }) => [ref, oid]))]);
  return [
    `Changed during the run, and not undone, since it may be someone else's work: ${describePaths(names)}.`,
    ...kept.map(({ name, ref }) => `${describePaths([name])}, as it was before the run, is kept as ${ref}.`),
  ];
}
