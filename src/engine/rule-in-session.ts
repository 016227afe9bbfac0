import { decide, type History, type Policy, type Ruling } from '../decision/decide.ts';
import type { Decision, Issue } from '../decision/decision.ts';
import { isSameIssue } from '../review/same-issue.ts';
import { detailsOf, type Findings } from './findings.ts';
import type { Job } from './job.ts';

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
