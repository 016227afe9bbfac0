import type { Approval } from '../decision/approval.ts';
import type { History, Policy, Ruling } from '../decision/decide.ts';
import { decide } from '../decision/decide.ts';
import type { Decision, Issue } from '../decision/decision.ts';
import { isSameIssue } from '../review/same-issue.ts';
import { awaitedRequests } from '../workflows/local-state.ts';
import type { DecisionDraft } from './conclude.ts';
import type { Findings } from './evidence.ts';
import { detailsOf } from './evidence.ts';
import type { Job } from './job.ts';
import { projectPath } from './job.ts';

/** A request holds a copy to read. The whole answer was delivered, and the whole change is in git. */
const TEXT_LIMIT_CHARACTERS = 1024 * 1024;

/** Puts a decision to a person, and returns the request's id, or null if the store is down. A session has one pending for each phase. */
export async function askForApproval(
  job: Job,
  draft: DecisionDraft,
  text: string | null,
): Promise<string | null> {
  const { kind, session = job.id, phase = null, task = null, attempt = null, issues = [], reason } = draft;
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
    textKind: kind === 'run' || kind === 'check' ? 'diff' : 'answer',
    text: text && copyOf(text),
    note: null,
    decidedAt: null,
  };
  const filed = await job.store.approvals
    .ask(request, (pending) => successorOf(pending, request))
    .catch(() => null);
  if (!filed) return null;
  const awaited = awaitedRequests(job.store);
  if (attempt === null) awaited.set(session, [...new Set([...(awaited.get(session) ?? []), filed.id])]);
  return filed.id;
}

function copyOf(text: string): string {
  if (text.length <= TEXT_LIMIT_CHARACTERS) return text;
  const start = text.slice(0, TEXT_LIMIT_CHARACTERS).replace(/[\ud800-\udbff]$/, '');
  return `${start}\n[The rest is left out.]`;
}

/** Whatever is new gets a new id, so that approving an id accepts only what could be read under it. */
function successorOf(pending: Approval, request: Approval): Approval {
  const listed = new Set(pending.issues.map((issue) => JSON.stringify(issue)));
  const isRepeat =
    request.text === pending.text &&
    request.attempt === pending.attempt &&
    request.issues.every((issue) => listed.has(JSON.stringify(issue)));
  if (isRepeat) return pending;
  const isUnsaid = (earlier: Issue) => !request.issues.some((issue) => isSameIssue(issue, earlier));
  return { ...request, issues: [...request.issues, ...pending.issues.filter(isUnsaid)] };
}

/** Decides in the light of a session's history: its blocks in a row, and the issues that a person has accepted. */
export async function ruleInSession(
  job: Job,
  session: string,
  found: Findings,
  policy: Policy,
  history: History = {},
): Promise<Ruling & Partial<Decision>> {
  const findings = { ...found, issues: await markApproved(job, session, found.issues) };
  const ruling = job.store.blockCounts.rule(session, (consecutiveBlocks) =>
    decide(findings, policy, { ...history, consecutiveBlocks }),
  );
  return { ...detailsOf(findings), ...ruling };
}

export async function markApproved(
  { store }: Job,
  session: string,
  issues: readonly Issue[],
): Promise<Issue[]> {
  if (issues.length === 0) return [];
  // With the store down, an issue is at worst asked about again.
  const approved = await store.approvals.list({ session, statuses: ['approved'] }).catch(() => []);
  const accepted = approved.flatMap((each) => each.issues);
  return issues.map((issue) =>
    accepted.some((other) => covers(other, issue)) ? { ...issue, approved: true } : issue,
  );
}

/** Consent to a minor issue is not consent to the same one found grave. */
function covers(accepted: Issue, issue: Issue): boolean {
  if (issue.source === 'integrity') return issue.file === accepted.file && issue.message === accepted.message;
  return (issue.severity === accepted.severity || issue.severity === 'minor') && isSameIssue(issue, accepted);
}
