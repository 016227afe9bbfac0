import { GuardError, messageOf } from '../errors.ts';
import type { Attempt } from './attempts.ts';
import { beginGuard, type Guard } from './guard.ts';
import { watchSignals } from './watch-signals.ts';

const VERDICTS = ['committed', 'skip-commit', 'panic-preserved', 'rolled-back'] as const;

/** Only `rolled-back` undoes the work; the others leave the tree as it is. */
export type Verdict = (typeof VERDICTS)[number];

export interface SelfModGuardOptions {
  /** Any folder in the working tree; by default the current one. */
  repo?: string;
  /** Pass false to start with uncommitted edits, which then survive a rollback. */
  requireClean?: boolean;
  /** The commit to roll back to. All that differs from it counts as the work. */
  baseline?: string;
  /** Pass false to have a rollback leave new untracked files. */
  clean?: boolean;
}

export type SelfModGuardResult<T> = (T extends object ? Omit<T, 'verdict'> : unknown) & {
  baseline: string;
  verdict: Verdict;
  /** After a rollback: the rejected work, or null if nothing had changed. */
  attempt?: Attempt | null;
};

/**
 * Runs a function that changes a repository. If it throws, returns the verdict `rolled-back` or is
 * interrupted, its work is saved as an attempt and the repository is put back as it was.
 *
 * @example
 * await withSelfModGuard(async ({ repo }) => {
 *   await runAgent('Refactor the parser');
 *   await runGates(gates);
 *   gitCommitAll(repo, 'Refactor the parser');
 *   return { verdict: 'committed' };
 * });
 */
export async function withSelfModGuard<T>(
  change: (context: { repo: string; baseline: string }) => T | Promise<T>,
  { repo = process.cwd(), requireClean = true, baseline, clean }: SelfModGuardOptions = {},
): Promise<SelfModGuardResult<T>> {
  const guard = beginGuard({ repo, allowDirty: !requireClean, baseline: baseline ?? undefined, clean });
  const signals = watchSignals(guard);
  try {
    const [outcome] = await Promise.allSettled([(async () => change({ repo, baseline: guard.baseline }))()]);
    await signals.handOver();
    if (outcome.status === 'fulfilled') return applyVerdict(guard, outcome.value) as SelfModGuardResult<T>;
    rollBackAfter(guard, outcome.reason);
    throw outcome.reason;
  } finally {
    await signals.stop();
  }
}

function applyVerdict(guard: Guard, result: unknown) {
  const fields: Record<string, unknown> = { ...(typeof result === 'object' ? result : {}) };
  const verdict = VERDICTS.find((known) => known === fields.verdict) ?? 'panic-preserved';
  if (verdict === 'rolled-back') {
    const reason = typeof fields.reason === 'string' ? fields.reason : 'the verdict was rolled-back';
    fields.attempt = guard.rollBack({ reason }).attempt;
  }
  guard.release();
  return { baseline: guard.baseline, ...fields, verdict };
}

function rollBackAfter(guard: Guard, cause: unknown): void {
  try {
    guard.rollBack({ reason: messageOf(cause) });
  } catch (rollbackError) {
    throw new GuardError(messageOf(rollbackError), 'ROLLBACK_FAIL', { cause, rollbackError });
  }
}
