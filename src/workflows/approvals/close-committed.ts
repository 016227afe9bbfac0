import type { Project } from '../../config/locate.ts';
import type { ApprovalSummary } from '../../decision/approval.ts';
import { Worktree } from '../../git/worktree.ts';
import { findHandCommit, readRestoreMark } from '../../guard/attempts/taken-by-hand.ts';
import { type KnownRepository, listKnownRepositories } from '../../pipeline/known-repositories.ts';
import { isDryRun } from '../../process/environment.ts';
import { OPEN } from '../../store/approval-requests.ts';
import type { Store } from '../../store/store.ts';
import { attemptsIn, unlessBroken } from '../history/machine-attempts.ts';

/** Closes the open requests whose change was committed by hand. No hook tells of that, so whoever reads requests looks first. */
export async function closeCommitted(store: Store, here: Project): Promise<void> {
  if (isDryRun()) return;
  const parked = (await store.approvals.summaries({ statuses: OPEN })).filter(({ attempt }) => attempt);
  if (parked.length === 0) return;
  const repositories = await listKnownRepositories(store, here);
  for (const request of parked) {
    const repository = repositories.find(({ project }) => project === request.project);
    const commit = repository && unlessBroken(() => findCommit(repository, request));
    if (commit) await store.approvals.move(request.id, [request.status], 'approved', undefined, { commit });
  }
}

function findCommit(repository: KnownRepository, { attempt: id, status }: ApprovalSummary) {
  const attempt = attemptsIn(repository).find((each) => each.id === id);
  if (!attempt) return undefined;
  const mark = readRestoreMark(Worktree.known(repository.root), attempt.id);
  // An agent must not approve a change by committing it, so a person has to have consented, or restored it.
  const isWanted = status === 'consented' || (mark !== undefined && !mark.isByAgent);
  return isWanted ? findHandCommit(repository.root, attempt, mark) : undefined;
}
