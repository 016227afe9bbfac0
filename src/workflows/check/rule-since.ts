import type { GateConfig } from '../../config/config.ts';
import { decide, type Ruling } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { type Measurements, pastOn } from '../../gates/baseline/baselines.ts';
import { digest } from '../../git/fingerprint.ts';
import { treeOfFiles } from '../../git/save-snapshot.ts';
import { patchBetween } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { askForApproval, markApproved } from '../../pipeline/approvals.ts';
import { combine, detailsOf, type Findings } from '../../pipeline/evidence.ts';
import { type Job, projectPath } from '../../pipeline/job.ts';
import { checkIntegrity } from '../../pipeline/stages/integrity.ts';
import { policyFor } from '../../review/review-policy.ts';
import type { Since } from './since.ts';

interface Gated {
  gates: readonly GateConfig[];
  findings: Findings;
  measurements: Measurements;
}

/** Rules on a check, with the checks that were weakened since a ref. There is no agent to send back, so a person is asked. */
export async function ruleSince(
  job: Job,
  since: Since,
  { gates, findings, measurements }: Gated,
): Promise<Ruling & Partial<Decision>> {
  const worktree = Worktree.open(projectPath(job.project));
  const [fromTree, toTree] = [since.tree, treeOfFiles(worktree)];
  const weakened = checkIntegrity(job, {
    fromTree,
    toTree,
    gates,
    measurements,
    pastOf: (gate) => pastOn(job, gate, fromTree),
  });

  // Checks against one base share a session, so that they ask once and remember the answer.
  const session = `since-${digest(worktree.root + since.base).slice(0, 12)}`;
  const found = combine(findings, { issues: await markApproved(job, session, weakened), notes: since.notes });
  const draft = {
    kind: 'check',
    enforced: job.config.mode === 'enforce',
    session,
    ...detailsOf(found),
    ...decide(found, policyFor(job.config)),
  } as const;
  if (!draft.enforced || draft.outcome !== 'approval') return draft;
  return { ...draft, approval: await askForApproval(job, draft, patchBetween(worktree, fromTree, toTree)) };
}
