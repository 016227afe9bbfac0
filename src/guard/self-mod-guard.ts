import { setImmediate } from 'node:timers/promises';
import { GuardError, messageOf } from '../errors.ts';
import { fallbackIdentity } from '../git/identity.ts';
import { git, tryGit } from '../git/run-git.ts';
import { commitOf } from '../git/trees.ts';
import { Worktree } from '../git/worktree.ts';
import { isDryRun } from '../process/environment.ts';
import { killRunningCommands } from '../process/process-group.ts';
import type { Attempt } from './attempts/attempts.ts';
import { noFirstCommit, preflight, withGuardErrors } from './checkpoint/preflight.ts';
import { beginGuard, type Guard } from './guard.ts';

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

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Rolls back on SIGINT or SIGTERM, and then lets the signal take its course. */
function watchSignals(guard: Guard) {
  let isOurs = true;
  let interruption: unknown;
  const unlisten = () => {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals) => {
    if (isOurs) interruption = interrupt(guard, signal);
    unlisten();
    // A program that listens for the signal decides for itself whether to end.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  // First in line, ahead of a listener that exits.
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);

  return {
    /** Leaves the guard to the caller, or throws if a signal has ended it. A later signal waits for `stop`. */
    async handOver() {
      await deliverSignals();
      isOurs = false;
      if (interruption) throw interruption;
    },
    async stop() {
      await deliverSignals();
      unlisten();
    },
  };
}

function interrupt(guard: Guard, signal: NodeJS.Signals): unknown {
  killRunningCommands();
  try {
    guard.rollBack({ reason: `interrupted by ${signal}` });
    return new GuardError(`The run was interrupted by ${signal}, and rolled back.`);
  } catch (error) {
    return error;
  }
}

/** A signal that came during synchronous work is dropped unless the event loop polls, as it does between these. */
async function deliverSignals(): Promise<void> {
  await setImmediate();
  await setImmediate();
}

/**
 * The commit at HEAD. Throws a `GuardError` if there is none, or if the tree should be clean and is not.
 *
 * @example
 * const baseline = captureBaseline('.', { requireClean: false });
 */
export function captureBaseline(repo: string = process.cwd(), { requireClean = true } = {}): string {
  return withGuardErrors(() => {
    const worktree = Worktree.open(repo);
    const head = commitOf(worktree, 'HEAD');
    if (head === null) throw noFirstCommit(worktree);
    if (requireClean) preflight(worktree, { allowDirty: false });
    return head;
  });
}

export interface CommitAllResult {
  committed: boolean;
  sha?: string;
  /** Why nothing was committed, outside a dry run. */
  reason?: string;
  dryRun?: true;
}

/**
 * Stages everything and commits it, running the repository's hooks. A hook that rejects throws.
 *
 * @example
 * const { committed, sha } = gitCommitAll('.', 'Refactor the parser');
 */
export function gitCommitAll(
  repo: string = process.cwd(),
  message = 'qgate: automated commit',
): CommitAllResult {
  if (isDryRun()) return { committed: false, dryRun: true };
  git(['add', '--all'], { cwd: repo });
  const staged = tryGit(['diff', '--cached', '--quiet', '--no-relative', '--ignore-submodules=none'], {
    cwd: repo,
  });
  if (staged.status === 0) return { committed: false, reason: 'nothing to commit' };
  git(['commit', '--quiet', '--file=-'], {
    cwd: repo,
    input: message,
    env: fallbackIdentity(repo),
    hooks: true,
  });
  return { committed: true, sha: git(['rev-parse', 'HEAD'], { cwd: repo }) };
}
