import type { Attempt, KeptRef } from '../../guard/attempts/attempts.ts';
import {
  attemptDiff,
  deleteAttempts,
  deleteKeptRefs,
  findAttempt,
  listAttempts,
  listKeptRefs,
} from '../../guard/attempts/attempts.ts';
import { type Restored, restoreAttempt } from '../../guard/attempts/restore-attempt.ts';
import { markRestored } from '../../guard/attempts/taken-by-hand.ts';
import { withStore } from '../../pipeline/job.ts';
import { findAgentShell } from '../../process/agent-shell.ts';
import { isInsideAgent } from '../../process/environment.ts';
import { OPEN } from '../../store/approval-requests.ts';
import type { Store } from '../../store/store.ts';

export { listAttempts };

/** An attempt with its diff. Without an id, the newest. */
export function showAttempt(cwd: string, id: string | undefined, stat: boolean): Attempt & { diff: string } {
  const attempt = findAttempt(cwd, id);
  return { ...attempt, diff: attemptDiff(cwd, attempt, { stat }) };
}

/** Applies an attempt to the working tree. Without an id, the newest. */
export function restore(cwd: string, id: string | undefined): Attempt & Restored {
  const attempt = findAttempt(cwd, id);
  const restored = restoreAttempt(cwd, attempt);
  const isByAgent = isInsideAgent() || findAgentShell() !== undefined;
  markRestored(cwd, attempt.id, { conflicts: restored.conflicts, isByAgent });
  return { ...attempt, ...restored };
}

type Selection = { ids: readonly string[] } | { olderThanMs: number };

interface Pruning {
  pruned: Attempt[];
  /** How many attempts are left. */
  kept: number;
  /** The attempts that were spared because they wait for a person. */
  parked: string[];
  /** The refs of green runs that were deleted. */
  prunedRefs: string[];
  /** Those that were spared because they hold the person's own edits, and their run was not named. */
  personalRefs: string[];
}

/** Deletes attempts, and the refs that green runs have left. */
export function pruneAttempts(cwd: string, selection: Selection): Promise<Pruning> {
  return withStore(async (store) => {
    const { attempts, refs } =
      'ids' in selection
        ? chooseNamed(cwd, selection.ids)
        : await chooseOld(cwd, selection.olderThanMs, store);
    const open = await store.approvals.list({ statuses: OPEN });
    const parked = attempts.map(({ id }) => id).filter((id) => open.some(({ attempt }) => attempt === id));
    const pruned = attempts.filter(({ id }) => !parked.includes(id));
    const isSpared = ({ isPersonal }: KeptRef) => isPersonal && !('ids' in selection);
    const personalRefs = refs.filter(isSpared).map(({ ref }) => ref);
    const prunedRefs = refs.filter((each) => !isSpared(each)).map(({ ref }) => ref);

    deleteAttempts(cwd, pruned);
    deleteKeptRefs(cwd, prunedRefs);
    return { pruned, kept: listAttempts(cwd).length, parked, prunedRefs, personalRefs };
  });
}

function chooseNamed(cwd: string, ids: readonly string[]) {
  const refs = listKeptRefs(cwd).filter(({ id }) => ids.includes(id));
  const named = ids.filter((id) => !refs.some((ref) => ref.id === id)).map((id) => findAttempt(cwd, id).id);
  return { attempts: listAttempts(cwd).filter(({ id }) => named.includes(id)), refs };
}

async function chooseOld(cwd: string, olderThanMs: number, store: Store) {
  const isOld = (at: string) => Date.now() - Date.parse(at) >= olderThanMs;
  const refs: KeptRef[] = [];
  for (const ref of listKeptRefs(cwd)) {
    // A ref has no date, and its commit may be far older than the run. One that is not in the log counts as new.
    const [run] = await store.decisions.findByPrefix(ref.id);
    if (isOld(run?.at ?? new Date().toISOString())) refs.push(ref);
  }
  return { attempts: listAttempts(cwd).filter(({ at }) => isOld(at)), refs };
}
