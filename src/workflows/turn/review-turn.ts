import { combine, type Evidence } from '../../decision/evidence.ts';
import { startJob } from '../../pipeline/job.ts';
import type { HookJob } from './hook-job.ts';
import type { TurnState } from './turn-state.ts';

/** What a turn's answer adds to its evidence, if its question calls for a review. */
export async function reviewTurn(
  job: HookJob,
  { question }: TurnState,
  answer: string | undefined,
  reportsWork: boolean,
): Promise<Partial<Evidence>> {
  if (!question) return {};
  const { session, config } = job;
  const isReviewed = question.class !== 'QUERY' && question.mode !== 'off';
  const isEnforced = isReviewed && question.mode === config.mode;
  if (answer === undefined)
    return isEnforced || config.review?.checkers?.length
      ? { gaps: ['the host gave no answer to review'] }
      : {};

  const turn = { ...question, session, answer, reportsWork };
  const { afterCheckers, checkAnswer, hasObjection } = await import('../review/checkers/with-checkers.ts');
  const checked = await checkAnswer(job, turn);
  if (isEnforced) {
    const { evaluateAnswer } = await import('../../pipeline/stages/answer.ts');
    return afterCheckers(checked, turn, (rest) => evaluateAnswer(job, rest));
  }
  if (isReviewed && !hasObjection(checked)) {
    // Work that is only observed gets a decision of its own, which cannot hold the turn up.
    const { reviewAnswer } = await import('../review/review-answer.ts');
    const withoutCheckers = { ...config, review: { ...config.review, checkers: [] } };
    await reviewAnswer(startJob({ ...job, config: withoutCheckers }), {
      ...question,
      phase: question.phase ?? undefined,
      answer,
      session,
    });
  }
  return checked;
}

/** Adds a review to the evidence on a change. A pass then gives the reason for each, since either may be a partial one. */
export function withReview(ofChange: Evidence, review: Partial<Evidence>): Evidence {
  const ofGates = ofChange.passReason ?? (ofChange.checks.length > 0 ? 'the gates passed' : undefined);
  const passReason = review.passReason
    ? [ofGates, review.passReason].filter(Boolean).join('; ')
    : ofChange.passReason;
  return { ...combine(ofChange, review), passReason };
}
