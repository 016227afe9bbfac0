import { type Attempt, attemptDiff, deleteAttempts, findAttempt, listAttempts } from '../guard/attempts.ts';
import { restoreAttempt } from '../guard/restore-attempt.ts';

export { listAttempts };

export type PruneSelection = { ids: readonly string[] } | { olderThanMs: number };

/** An attempt with its diff. Without an id, the newest. */
export function showAttempt(cwd: string, id: string | undefined, stat: boolean): Attempt & { diff: string } {
  const attempt = findAttempt(cwd, id);
  return { ...attempt, diff: attemptDiff(cwd, attempt, { stat }) };
}

/** Applies an attempt to the working tree. Without an id, the newest. */
export function restore(cwd: string, id: string | undefined): Attempt & ReturnType<typeof restoreAttempt> {
  const attempt = findAttempt(cwd, id);
  return { ...attempt, ...restoreAttempt(cwd, attempt) };
}

export function pruneAttempts(cwd: string, selection: PruneSelection): { pruned: Attempt[]; kept: number } {
  const pruned =
    'ids' in selection
      ? [
          ...new Map(
            selection.ids.map((id) => findAttempt(cwd, id)).map((found) => [found.id, found]),
          ).values(),
        ]
      : listAttempts(cwd).filter(({ at }) => Date.now() - Date.parse(at) >= selection.olderThanMs);
  deleteAttempts(cwd, pruned);
  return { pruned, kept: listAttempts(cwd).length };
}
