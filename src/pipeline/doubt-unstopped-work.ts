import type { UnstoppedTurn } from '../decision/evidence.ts';
import { openBreaks } from '../gates/baseline/open-breaks.ts';
import type { ProjectGate } from '../gates/project-gate.ts';
import { Worktree } from '../git/worktree.ts';
import type { Store } from '../store/store.ts';
import { startTreeOf } from '../workspace/start-tree.ts';
import type { TreeManifest } from '../workspace/tree-manifest.ts';
import { type Job, TURN_LIFETIME_MS, turnRecords } from './job.ts';
import type { Change } from './plan.ts';

interface OpenTurn {
  isOpen: boolean;
  manifests?: Record<string, TreeManifest>;
  startedAtMs?: number;
}

/** By session and folder: the start of the last turn whose work a hook has searched for weakened checks. */
const searchedIn = (store: Store) => store.records<number>('searched-turn', TURN_LIFETIME_MS);

/**
 * A session that was closed in mid-turn has left work that no gate has seen, and that may be a break. This keeps it
 * from becoming old for a change that starts later. Each such turn is doubted once. A hook also gets it back, until
 * one has searched it for weakened checks.
 */
export function doubtUnstoppedWork(
  job: Job,
  change: Change,
  gates: readonly ProjectGate[],
  isForHook = false,
): UnstoppedTurn[] {
  const { store } = job;
  const { root, folder } = job.project;
  if (root === null) return [];
  const beforeMs = change.startedAtMs ?? job.startedAtMs;
  const seen = store.records<number>('unstopped-turn', TURN_LIFETIME_MS);
  const done = isForHook ? searchedIn(store) : seen;
  const unstopped: UnstoppedTurn[] = [];
  const oldestFirst = [...turnRecords<OpenTurn>(store).where('isOpen')].sort(
    ([, one], [, other]) => Number(one.startedAtMs) - Number(other.startedAtMs),
  );
  for (const [session, { manifests, startedAtMs = beforeMs }] of oldestFirst) {
    const key = `${session} ${folder}`;
    if (!manifests?.[folder] || startedAtMs >= beforeMs || done.get(key) === startedAtMs) continue;
    if (change.mayHaveWritten?.(session) === false) continue;
    const base = startTreeOf(store, Worktree.open(root), folder, manifests, startedAtMs);
    // Nothing of that turn's work is in this change's base, though it may be in a later one's.
    if (base === null || base === change.base) continue;
    if (isForHook) unstopped.push({ key: session, folder, startedAtMs, base });
    if (seen.get(key) === startedAtMs) continue;
    seen.set(key, startedAtMs);
    openBreaks(store, { root, base, startedAtMs }, new Map(gates.map((gate) => [gate, []])));
  }
  return unstopped;
}

export function markSearched(store: Store, { key, folder, startedAtMs }: UnstoppedTurn): void {
  searchedIn(store).set(`${key} ${folder}`, startedAtMs);
}
