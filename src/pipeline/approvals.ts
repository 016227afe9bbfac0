import { isDeepStrictEqual } from 'node:util';
import type { Approval } from '../decision/approval.ts';
import { type ChangeDiff, totalOf } from '../decision/change-diff.ts';
import type { Decision, Issue } from '../decision/decision.ts';
import type { Evidence } from '../decision/evidence.ts';
import { isHandOver } from '../decision/hand-over.ts';
import { isFromCheck, packChange } from '../decision/read-request.ts';
import { noteBreakHandedOver } from '../gates/baseline/open-breaks.ts';
import { describeDiff } from '../git/describe-diff.ts';
import { Worktree } from '../git/worktree.ts';
import { isSameIssue, isSameWeakening } from '../review/same-issue.ts';
import type { Store } from '../store/store.ts';
import { noteHandedOver } from './handed-over.ts';
import { awaitedRequests } from './job.ts';

/** A request holds a copy to read. The whole answer was delivered. */
const TEXT_LIMIT_CHARACTERS = 1024 * 1024;

/** What a request needs to know of the work. */
export interface Parked {
  evidence: Evidence;
  /** The diff of an attempt that is to wait for a person. */
  parkedDiff?: ChangeDiff;
  /** The branch that the change was committed on, or was made for. */
  branch?: string;
  /** Whether that branch is made for the change, rather than checked out. */
  isBranchNew?: boolean;
}

/**
 * Puts a decision to a person, and returns the request's id, or null if the store is down. A session has one
 * pending request for each phase. It shows the diff if the question is about a change, and otherwise the answer.
 */
export async function askForApproval(
  store: Store,
  decision: Decision,
  { evidence, parkedDiff, branch, isBranchNew }: Parked,
  answer: string | undefined,
): Promise<string | null> {
  const { id, at, project, session, phase, task, reason, issues, attempt } = decision;
  const isHandedOver = issues.some(isHandOver);
  const isAboutChange =
    evidence.changes.length > 0 && (isHandedOver || issues.some(({ source }) => source === 'integrity'));
  const diff = parkedDiff ?? (isAboutChange ? diffOf(evidence, issues) : undefined);
  const request: Approval = {
    id,
    at,
    status: 'pending',
    project,
    session,
    phase,
    task,
    reason,
    issues,
    attempt,
    ...(branch && { branch }),
    ...(isBranchNew && { isolated: true }),
    textKind: diff === undefined ? 'answer' : 'diff',
    ...(diff ? packChange(diff) : { text: answer === undefined ? null : copyOf(answer) }),
    note: null,
    decidedAt: null,
  };
  const filed = await store.approvals
    .ask(request, (pending) => successorOf(pending, request))
    .catch(() => null);
  if (!filed) return null;
  // A parked change has been rolled back, so its failures are not in any working tree.
  if (isHandedOver && attempt === null) {
    const { failing = [] } = evidence;
    noteHandedOver(store, failing, filed);
    for (const [gate, root] of new Map(failing.map((each) => [each.gate, each.root])))
      if (root !== null) noteBreakHandedOver(store, root, gate);
  }
  const awaited = awaitedRequests(store);
  if (attempt === null) awaited.set(session, [...new Set([...(awaited.get(session) ?? []), filed.id])]);
  return filed.id;
}

function diffOf({ changes, rejectedSince }: Evidence, issues: readonly Issue[]): ChangeDiff {
  return totalOf(
    changes.flatMap(
      ({ root, base, tree }) =>
        describeDiff(Worktree.open(root), rejectedSince ?? base, tree, { issues }).files,
    ),
  );
}

function copyOf(text: string): string {
  if (text.length <= TEXT_LIMIT_CHARACTERS) return text;
  const start = text.slice(0, TEXT_LIMIT_CHARACTERS).replace(/[\ud800-\udbff]$/, '');
  return `${start}\n[The rest is left out.]`;
}

/** A request that says anything new gets a new id, so that approving an id accepts only what could be read under it. */
function successorOf(pending: Approval, request: Approval): Approval {
  const isListed = (issue: Issue) =>
    pending.issues.some((listed) => isDeepStrictEqual(withoutRule(listed), withoutRule(issue)));
  if (request.text === pending.text && request.attempt === pending.attempt && request.issues.every(isListed))
    return pending;
  // A turn shows only its own work, but a check judges the whole change again, and what it finds later it asks later.
  if (isFromCheck(request) && request.text !== pending.text) return request;
  const isDropped = (earlier: Issue) => !request.issues.some((issue) => isSameIssue(issue, earlier));
  return { ...request, issues: [...request.issues, ...pending.issues.filter(isDropped)] };
}

/** An issue as any version would have stored it. Those from 0.1.0 have no rule. */
function withoutRule(issue: Issue): unknown {
  return JSON.parse(JSON.stringify({ ...issue, rule: undefined }));
}

/** Marks the issues that one request lists or, given only a session, that any of its approved requests do. */
export async function markApproved(
  store: Store,
  issues: readonly Issue[],
  by: Approval | { session?: string },
): Promise<Issue[]> {
  // With the store down, an issue is at worst asked about again.
  const requests =
    'issues' in by
      ? [by]
      : await store.approvals.summaries({ ...by, statuses: ['approved'] }).catch(() => []);
  const accepted = requests.flatMap((request) => request.issues);
  return issues.map((issue) =>
    accepted.some((other) => covers(other, issue)) ? { ...issue, approved: true } : issue,
  );
}

/** An approval does not cover the same issue at a higher severity. */
function covers(accepted: Issue, issue: Issue): boolean {
  if (issue.source === 'integrity') return isSameWeakening(issue, accepted);
  return (issue.severity === accepted.severity || issue.severity === 'minor') && isSameIssue(issue, accepted);
}
