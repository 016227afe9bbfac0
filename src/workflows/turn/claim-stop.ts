import { isDeepStrictEqual } from 'node:util';
import { DAY_MS } from '../../util/time.ts';
import type { HookJob } from './hook-job.ts';
import type { Stop } from './stop.ts';

/**
 * Hooks in both a project's settings and the person's own run at the same stop. If both counted, one would always
 * block while the other released, for ever. Of two that run side by side, the later claim holds. One that follows
 * the other's block gets no claim.
 */
export function claimStop(job: HookJob, { turn, prints }: Stop): { isHeld(): boolean } | null {
  const { store, session, id, commandLine } = job;
  const { sentBackBy = commandLine, gated } = turn;
  if (sentBackBy !== commandLine && isDeepStrictEqual(gated?.prints, prints)) return null;

  const claims = store.records<string>('stop-claim', DAY_MS);
  claims.set(session, id);
  return { isHeld: () => claims.get(session) === id };
}
