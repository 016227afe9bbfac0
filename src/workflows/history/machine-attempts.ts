import type { ApprovalSummary } from '../../decision/approval.ts';
import type { ChangeDiff } from '../../decision/change-diff.ts';
import type { Issue } from '../../decision/decision.ts';
import { describeDiff } from '../../git/describe-diff.ts';
import { untilRefsMove } from '../../git/until-refs-move.ts';
import { Worktree } from '../../git/worktree.ts';
import { type Attempt, readAttempts } from '../../guard/attempts/attempts.ts';
import { findHandCommit, readRestoreMark } from '../../guard/attempts/taken-by-hand.ts';
import { listGreenBranches } from '../../guard/green-branches.ts';
import type { KnownRepository } from '../../pipeline/known-repositories.ts';
import { OPEN } from '../../store/approval-requests.ts';
import type { Store } from '../../store/store.ts';

export const ATTEMPT_STATES = ['parked', 'rejected', 'replaced', 'restored', 'committed'] as const;
type AttemptState = (typeof ATTEMPT_STATES)[number];

/** An attempt, and what has become of it. */
export interface TrackedAttempt extends Attempt {
  project: string;
  state: AttemptState;
  /** The request that put it to a person. */
  approval: string | null;
  restoredAt: string | null;
  committedAs: string | null;
}

/** One repository that git cannot read must not hide the others. */
export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function attemptsIn({ root }: KnownRepository): Attempt[] {
  return unlessBroken(() => untilRefsMove(root, 'attempts', (worktree) => readAttempts(worktree))) ?? [];
}

/** An attempt by its whole id, with the repository that has it. */
export function locateAttempt(repositories: readonly KnownRepository[], id: string | null) {
  for (const repository of id === null ? [] : repositories) {
    const attempt = attemptsIn(repository).find((each) => each.id === id);
    if (attempt) return { repository, attempt };
  }
  return undefined;
}

export function hasGreenBranch({ root }: KnownRepository, id: string): boolean {
  const branches = unlessBroken(() => untilRefsMove(root, 'green branches', listGreenBranches));
  return branches?.some((branch) => branch.id === id) ?? false;
}

/** An attempt's change, file by file. */
export function changeOf(
  { root }: KnownRepository,
  { commit }: Attempt,
  issues?: readonly Issue[],
): ChangeDiff {
  return describeDiff(Worktree.open(root), `${commit}^`, commit, { issues });
}

/** The attempts of some repositories, newest first. */
export async function trackAttempts(
  store: Store,
  repositories: readonly KnownRepository[],
): Promise<TrackedAttempt[]> {
  const ids = repositories.flatMap(attemptsIn).map(({ id }) => id);
  // Attempts are in git, so they are listed even while the store is down.
  const requests = await store.approvals.summaries({ ids }).catch(() => []);
  const byAttempt = new Map(requests.map((request) => [request.attempt, request]));
  return repositories
    .flatMap((repository) => {
      const attempts = attemptsIn(repository);
      if (attempts.length === 0) return [];
      const worktree = Worktree.known(repository.root);
      return attempts.map((attempt) => ({
        ...attempt,
        project: repository.project,
        ...fateOf(worktree, attempt, byAttempt.get(attempt.id)),
      }));
    })
    .sort((one, other) => Date.parse(other.at) - Date.parse(one.at));
}

function fateOf(worktree: Worktree, attempt: Attempt, request: ApprovalSummary | undefined) {
  const mark = unlessBroken(() => readRestoreMark(worktree, attempt.id));
  const committedAs =
    request?.commit ?? (mark && unlessBroken(() => findHandCommit(worktree.root, attempt, mark))) ?? null;
  let state: AttemptState = request?.status === 'replaced' ? 'replaced' : 'rejected';
  if (committedAs !== null || request?.status === 'approved') state = 'committed';
  else if (mark) state = 'restored';
  else if (request && OPEN.includes(request.status)) state = 'parked';
  return { state, approval: request?.id ?? null, restoredAt: mark?.at ?? null, committedAs };
}
