import { decide, type History } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { askForApproval, ruleInSession } from '../../pipeline/approvals.ts';
import { recordDecision } from '../../pipeline/conclude.ts';
import { detailsOf, type Findings } from '../../pipeline/evidence.ts';
import { policyFor } from '../../review/review-policy.ts';
import type { HookJob } from './hook-job.ts';
import type { TurnState } from './turn-state.ts';

/** Decides on a turn's findings, asks for approval if that is the outcome, and records it. */
export async function recordTurn(
  job: HookJob,
  { question }: TurnState,
  findings: Findings,
  { history, answer }: { history?: History; answer?: string } = {},
): Promise<Decision> {
  const { session, config } = job;
  const enforced = config.mode === 'enforce';
  const policy = policyFor(config, question?.taskType);
  const ruled = enforced
    ? await ruleInSession(job, session, findings, policy, history)
    : { ...detailsOf(findings), ...decide(findings, policy) };
  const about = {
    class: question?.class ?? null,
    taskType: question?.taskType ?? null,
    phase: question?.phase ?? null,
  };
  const draft = { kind: 'hook', enforced, session, ...about, ...ruled } as const;
  const approval =
    enforced && draft.outcome === 'approval' ? await askForApproval(job, draft, answer ?? null) : null;
  return recordDecision(
    job,
    { ...draft, approval },
    question && answer !== undefined ? { prompt: question.prompt, answer } : undefined,
  );
}
