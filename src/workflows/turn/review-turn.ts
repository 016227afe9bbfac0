import type { Evidence } from '../../decision/evidence.ts';
import { startJob } from '../../pipeline/job.ts';
import type { HookJob } from './hook-job.ts';
import type { TurnState } from './turn-state.ts';

/** What a turn's answer adds to its evidence, if its question calls for a review. */
export async function reviewTurn(
  job: HookJob,
  { question }: TurnState,
  answer: string | undefined,
): Promise<Partial<Evidence>> {
  if (!question) return {};
  const { session } = job;
  if (question.mode !== job.config.mode) {
    // Work that is only observed gets a decision of its own, which cannot hold the turn up.
    const { reviewAnswer } = await import('../review/review-answer.ts');
    if (answer !== undefined)
      await reviewAnswer(startJob(job), { ...question, phase: question.phase ?? undefined, answer, session });
    return {};
  }
  if (answer === undefined) return { gaps: ['the host gave no answer to review'] };
  const { evaluateAnswer } = await import('../../pipeline/stages/answer.ts');
  return evaluateAnswer(job, { ...question, session, answer });
}
