import type { Project } from '../../config/locate.ts';
import type { ApprovalSummary } from '../../decision/approval.ts';
import { Worktree } from '../../git/worktree.ts';
import { findHandCommit, readRestoreMark } from '../../guard/attempts/taken-by-hand.ts';
import { type KnownRepository, listKnownRepositories } from '../../pipeline/known-repositories.ts';
import { isDryRun } from '../../process/environment.ts';
import { OPEN } from '../../store/approval-requests.ts';
import type { Store } from '../../store/store.ts';
import { locateAttempt, unlessBroken } from '../history/machine-attempts.ts';

/** Closes the open requests whose change was committed by hand. No hook tells of that, so whoever reads requests looks first. */
export async function closeCommitted(store: Store, here: Project): Promise<void> {
  if (isDryRun()) return;
  const parked = (await store.approvals.summaries({ statuses: OPEN })).filter(({ attempt }) => attempt);
  if (parked.length === 0) return;
  const repositories = await listKnownRepositories(store, here);
  for (const request of parked) {
    const commit = unlessBroken(() => findCommit(repositories, request));
    if (commit) await store.approvals.move(request.id, [request.status], 'approved', undefined, { commit });
  }
}

function findCommit(
  repositories: readonly KnownRepository[],
  { attempt: id, project, status }: ApprovalSummary,
) {
  const found = locateAttempt(
    repositories.filter((each) => each.project === project),
    id,
  );
  if (!found) return undefined;
  const { repository, attempt } = found;
  const mark = readRestoreMark(Worktree.known(repository.root), attempt.id);
  // An agent must not approve a change by committing it, so a person has to have consented, or restored it.
  const isWanted = status === 'consented' || (mark !== undefined && !mark.isByAgent);
  return isWanted ? findHandCommit(repository.root, attempt, mark) : undefined;
}
