import { classify } from '../../review/classify/classify.ts';
import type { Findings } from '../findings.ts';
import type { Job } from '../job.ts';

/** Has the critics review a change. No heuristic can stand in for them, so without them it is unverified. */
export async function examineDiff(job: Job, task: string, diff: string): Promise<Partial<Findings>> {
  const model = job.config.review?.model;
  if (!model) return { gaps: ['review.diff is on, but no review.model is configured'] };

  const { consultCritics } = await import('./consult-critics.ts');
  const { language } = classify(task);
  const work = {
    subject: 'diff',
    prompt: task,
    answer: diff,
    language,
    taskType: 'GENERAL',
    reflect: false,
  } as const;
  const consultation = await consultCritics(job, model, job.id, work);
  if ('findings' in consultation) return consultation.findings;
  return {
    gaps: [`the budget has no room to review the diff (${consultation.spent})`],
    review: { reviewer: 'none', degraded: 'budget', cost: null },
  };
}
