import { classify } from '../../review/classify/classify.ts';
import { combine, type Findings } from '../findings.ts';
import type { Job } from '../job.ts';

/** All that git shows of a file with a NUL or a `-diff` attribute. A deleted one leaves nothing to read. */
const BINARY_FILE = /^Binary files .+ and "?b\/(.+?)"? differ$/gm;
const MEDIA = /\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|wav|ogg|pdf)$/i;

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
  if ('findings' in consultation) return combine(consultation.findings, { gaps: unreadFiles(diff) });
  return {
    gaps: [`the budget does not allow a review of the diff (${consultation.spent})`],
    review: { reviewer: 'none', degraded: 'budget', cost: null },
  };
}

/** Nobody expects a critic to read a picture, but code that git takes for binary has gone unreviewed. */
function unreadFiles(diff: string): string[] {
  const paths = Array.from(diff.matchAll(BINARY_FILE), ([, path = '']) => path);
  const [first, ...others] = paths.filter((path) => !MEDIA.test(path));
  if (first === undefined) return [];
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  return [`the critics could not read what git treats as binary: ${first}${more}`];
}
