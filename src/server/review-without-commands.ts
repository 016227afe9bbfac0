import { isAgentName } from '../config/agent.ts';
import { decide } from '../decision/decide.ts';
import { detailsOf } from '../engine/findings.ts';
import type { Job } from '../engine/job.ts';
import { recordDecision } from '../engine/record-decision.ts';
import { examineAnswer } from '../engine/review/examine-answer.ts';
import { frameTurn } from '../engine/review/frame-turn.ts';
import {
  type AnswerDecision,
  type ReviewRequest,
  reviewAnswer,
  validateRequest,
} from '../engine/review/review-answer.ts';
import { annotate } from '../review/annotate.ts';
import { policyFor } from '../review/review-policy.ts';

/** Reviews an answer as `qgate review` does, except that one which needs an agent program as its critic is unverified. */
export async function reviewWithoutCommands(
  configured: Job,
  request: ReviewRequest,
): Promise<AnswerDecision> {
  const { model, ...review } = configured.config.review ?? {};
  if (!model || !isAgentName(model.provider)) return reviewAnswer(configured, request);

  validateRequest(request);
  const job = { ...configured, config: { ...configured.config, review } };
  const { prompt, answer, session = job.id } = request;
  const frame = frameTurn(job.config, prompt, request);
  const { mode, language, ...about } = frame;
  if (mode === 'off' || frame.class === 'QUERY' || frame.class === 'SIMPLE')
    return reviewAnswer(job, request);

  const gaps = [`the critic is the program ${model.provider}, and \`qgate serve\` runs no command`];
  const findings = { ...(await examineAnswer(job, { ...frame, session, prompt, answer })), gaps, notes: [] };
  const ruling = decide(findings, policyFor(job.config, frame.taskType));
  // What heuristics block needs no critic, and counts towards the session's release.
  if (ruling.outcome === 'block') return reviewAnswer(job, request);

  const draft = {
    kind: 'review',
    enforced: mode === 'enforce',
    session,
    ...about,
    ...detailsOf(findings),
    ...ruling,
  } as const;
  const decision = await recordDecision(job, draft, { prompt, answer });
  return { ...decision, text: annotate(answer, decision, language) };
}
