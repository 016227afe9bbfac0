import { ALREADY_RED, wasRed } from '../../gates/run/run-with-retries.ts';
import { beginGuard, type GuardOptions } from '../../guard/guard.ts';
import type { Findings } from '../../pipeline/evidence.ts';
import type { Job } from '../../pipeline/job.ts';
import { type ProjectGate, toFindings } from '../../pipeline/stages/gates.ts';
import { Candidate } from '../../workspace/guarded-workspace.ts';
import { measureStart, type Start } from './measure-start.ts';

type Options = Pick<GuardOptions, 'task' | 'allowDirty'>;

/** Measures gates on the tree as it stands, under a guard of their own, so that they leave it as it was. */
export async function measureGuarded(
  job: Job,
  gates: readonly ProjectGate[],
  options: Options,
): Promise<Start> {
  if (gates.length === 0) return new Map();
  const guard = beginGuard({ ...options, repo: job.cwd });
  try {
    const candidate = new Candidate(guard);
    const start = await measureStart(job, gates, guard.startTree);
    candidate.catchUp();
    if (candidate.wasRewritten)
      guard.rollBack({ reason: 'the gates rewrote these files while they measured the start' });
    return start;
  } finally {
    guard.release();
  }
}

/** After a rollback: finds out whether the gates that rejected the change are red without it too, and says so. */
export async function tellIfAlreadyRed<Found extends Findings>(
  job: Job,
  found: Found,
  unmeasured: readonly ProjectGate[],
  options: Options,
): Promise<Found> {
  // A gate that hung would only hang again.
  const red = unmeasured.filter(({ name }) =>
    found.checks.some(
      (check) => check.name === name && check.status === 'fail' && !check.reason.startsWith('timed out'),
    ),
  );
  const start = await measureGuarded(job, red, options).catch((): Start => new Map());
  if (![...start.values()].some(wasRed)) return found;
  const checks = found.checks.map((check) =>
    wasRed(start.get(check.name)) ? { ...check, reason: check.reason + ALREADY_RED } : check,
  );
  return { ...found, checks, failures: toFindings(checks, job).failures };
}
