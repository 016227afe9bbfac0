import type { HookJob } from './hook-job.ts';

const DAY_MS = 24 * 60 * 60_000;

/**
 * Hooks in both a project's settings and the person's own run at the same stop. If both counted, one would
 * always block while the other released, for ever. So the later claim holds, and the result says whose that is.
 */
export function claimStop({ store, session, id }: HookJob): { isHeld(): boolean } {
  const claims = store.records<string>('stop-claim', DAY_MS);
  claims.set(session, id);
  return { isHeld: () => claims.get(session) === id };
}
