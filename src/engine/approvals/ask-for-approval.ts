import type { Approval } from '../../decision/approval.ts';
import { isSameIssue } from '../../review/same-issue.ts';
import { type Job, projectPath } from '../job.ts';
import { awaitedRequests } from '../local-state.ts';
import type { DecisionDraft } from '../record-decision.ts';

/** A request holds a copy to read. The whole answer was delivered, and the whole change is in its attempt. */
const TEXT_LIMIT_CHARACTERS = 1024 * 1024;

/** Puts a decision to a person, and returns the request's id, or null if the store is down. A session has one pending for each phase. */
export async function askForApproval(
  job: Job,
  draft: DecisionDraft,
  whole: string | null,
): Promise<string | null> {
  const text =
    whole && whole.length > TEXT_LIMIT_CHARACTERS
      ? `${whole.slice(0, TEXT_LIMIT_CHARACTERS)}\n[The rest is left out.]`
      : whole;
  const { session = job.id, phase = null, task = null, attempt = null, issues = [], reason } = draft;
  const request: Approval = {
    id: job.id,
    at: new Date().toISOString(),
    status: 'pending',
    project: projectPath(job.project),
    session,
    phase,
    task,
    reason,
    issues,
    attempt,
    text,
    note: null,
    decidedAt: null,
  };
  const asking = job.store.approvals.ask(request, (pending) => ({
    ...pending,
    reason,
    text,
    issues: [
      ...issues,
      ...pending.issues.filter((earlier) => !issues.some((issue) => isSameIssue(issue, earlier))),
    ],
  }));
  const filed = await asking.catch(() => null);
  if (!filed) return null;
  const awaited = awaitedRequests(job.store);
  if (attempt === null) awaited.set(session, [...new Set([...(awaited.get(session) ?? []), filed.id])]);
  return filed.id;
}
