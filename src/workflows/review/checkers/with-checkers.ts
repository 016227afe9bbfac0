import { combine, type Evidence, NO_EVIDENCE } from '../../../decision/evidence.ts';
import type { Job } from '../../../pipeline/job.ts';
import type { Turn } from '../../../pipeline/stages/answer.ts';

/** What the person's own checkers find in an answer. Their code is loaded only if there are any. */
export async function checkAnswer(
  job: Job,
  turn: Pick<Turn, 'prompt' | 'answer' | 'sources'>,
): Promise<Evidence> {
  const { mode, review } = job.config;
  if (mode === 'off' || !(review?.checkers?.length || job.checkers?.length)) return NO_EVIDENCE;
  return (await import('./run-checkers.ts')).runCheckers(job, turn);
}

/** Whether the checkers failed the answer, or could not all vouch for it. */
export function hasObjection({ failures, gaps }: Evidence): boolean {
  return failures.length + gaps.length > 0;
}

/** Adds the rest of a review to what the checkers found. An answer that they failed is sent to no model. */
export async function afterCheckers(
  checked: Evidence,
  turn: Turn,
  evaluate: (turn: Turn) => Promise<Evidence>,
): Promise<Evidence> {
  if (checked.checks.length === 0) return evaluate(turn);
  const hasFailed = checked.failures.length > 0;
  const sparesCritics = hasFailed && turn.class !== 'QUERY';
  const rest = await evaluate(sparesCritics ? { ...turn, class: 'SIMPLE' } : turn);
  const passReason =
    rest.passReason && `every checker passed${rest.checks.length > 0 ? `; ${rest.passReason}` : ''}`;
  // A quote may be the very secret that a checker objected to, and quotes are stored and shown.
  const issues = hasFailed ? rest.issues.map(({ quote: _quote, ...issue }) => issue) : rest.issues;
  return { ...combine(checked, { ...rest, issues }), ...(passReason && { passReason }) };
}
