// Checks that other sessions have weakened in the same working tree. They are a person's to judge, and send no agent back.
import { isWeakening } from '../../decision/decide.ts';
import type { Issue } from '../../decision/decision.ts';
import { combine, type Evidence, notChecked, type UnstoppedTurn } from '../../decision/evidence.ts';
import { newId } from '../../decision/new-id.ts';
import { conclude } from '../../pipeline/conclude.ts';
import { markSearched } from '../../pipeline/doubt-unstopped-work.ts';
import { projectPath } from '../../pipeline/job.ts';
import { findWeakenedChecks } from '../../pipeline/stages/integrity.ts';
import { policyFor } from '../../review/review-policy.ts';
import { isSameWeakening } from '../../review/same-issue.ts';
import type { HookJob } from './hook-job.ts';
import { requestsIn, updateAsked } from './rejections.ts';
import type { TurnState } from './turn-state.ts';

/**
 * Takes account of what other sessions have put to a person during this turn, since their edits are part of its change.
 * A weakened check that is approved there is approved here, and one that waits for an answer is a gap.
 */
export async function withOthersRequests(
  { store, session }: HookJob,
  { startedAtMs }: TurnState,
  evidence: Evidence,
): Promise<Evidence> {
  const ids = evidence.changes.flatMap(({ root }) => requestsIn(store).get(root) ?? []);
  if (ids.length === 0 || startedAtMs === undefined) return evidence;
  // With the store down, an issue is at worst asked about again.
  const requests = (await store.approvals.summaries({ sinceMs: startedAtMs }).catch(() => [])).filter(
    (request) => ids.includes(request.id) && request.session !== session,
  );
  const gaps = new Set(evidence.gaps);
  const issues = evidence.issues.flatMap((issue): Issue | Issue[] => {
    const latest = isWeakening(issue) ? requests.find((request) => lists(request, issue)) : undefined;
    if (latest?.status === 'approved') return { ...issue, approved: true };
    if (latest?.status !== 'pending') return issue;
    gaps.add(
      `a check that another session weakened waits for your decision; see \`qgate approvals ${latest.id}\``,
    );
    return [];
  });
  return { ...evidence, issues, gaps: [...gaps] };
}

/** Looks for weakened checks in what turns without a stop have left in this turn's base. Each find is a gap. */
export async function withUnstoppedWork(jobs: readonly HookJob[], evidence: Evidence): Promise<Evidence> {
  const gaps: string[] = [];
  for (const turn of evidence.unstopped ?? []) {
    const job = jobs.find(({ project }) => project.folder === turn.folder);
    if (!job || job.signal?.aborted) continue;
    gaps.push(...(await askAbout(job, turn, evidence)));
    markSearched(job.store, turn);
  }
  return combine(evidence, { gaps });
}

/** Records a decision in the name of the turn's own session, so that its next stop, if one comes, shares the request. */
async function askAbout(job: HookJob, turn: UnstoppedTurn, evidence: Evidence): Promise<string[]> {
  const { store, project, config } = job;
  const { integrity = policyFor(config).integrity } = evidence;
  const own = evidence.changes.find(({ root }) => root === project.root);
  if (!own || integrity === 'off') return [];

  const { root } = own;
  const { base } = turn;
  const weakenedIn = async (tree: string) => {
    const change = { workspace: job.workspaceAt(root), base };
    const { issues = [] } = await findWeakenedChecks(job, change, { root, base, tree }, new Map());
    return issues.filter(isWeakening);
  };
  const left = await weakenedIn(own.base);
  if (left.length === 0) return [];
  const standing = await weakenedIn(own.tree);
  // Later sessions have worked on top of that turn, and have asked about their own changes.
  const asked = (await store.approvals.summaries({ sinceMs: turn.startedAtMs }).catch(() => [])).filter(
    (request) => request.project === projectPath(project),
  );
  const issues = left.filter(
    (issue) =>
      standing.some(({ rule, file }) => rule === issue.rule && file === issue.file) &&
      !asked.some((request) => lists(request, issue)),
  );
  const [first] = issues;
  if (!first) return [];

  const found = combine(notChecked('the session has not stopped', config.gates), {
    issues,
    changes: [{ root, base, tree: own.base }],
    // There is no agent to block, and the edit may be the person's own.
    integrity: integrity === 'block' ? 'approval' : integrity,
  });
  const session = turn.key.slice(turn.key.indexOf(':') + 1);
  const decision = await conclude({ ...job, id: newId() }, found, { kind: 'hook', session });
  updateAsked(job, found, decision);
  const details = decision.approval ? `qgate approvals ${decision.approval}` : `qgate log ${decision.id}`;
  const place = first.file ? ` in ${first.file}` : '';
  return [
    `a check${place} was weakened before this turn, by you or by a session that has not stopped; see \`${details}\``,
  ];
}

function lists({ issues }: { issues: readonly Issue[] }, issue: Issue): boolean {
  return issues.some((other) => isSameWeakening(issue, other));
}
