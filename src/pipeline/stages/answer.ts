import { isAgentName } from '../../config/agent.ts';
import { isDryRun } from '../../process/environment.ts';
import type { Frame } from '../../review/frame-turn.ts';
import { runHeuristics } from '../../review/heuristics/run-heuristics.ts';
import { combine, type Findings, NOTHING_FOUND } from '../evidence.ts';
import type { Job } from '../job.ts';

export interface Turn extends Frame {
  session: string;
  prompt: string;
  answer: string;
}

/** Gathers the evidence on an answer: heuristics first, then critics if its class calls for them. */
export async function examineAnswer(job: Job, turn: Turn): Promise<Findings> {
  const { session, prompt, answer, language, taskType, phase } = turn;
  const { checks, issues, score } = await runHeuristics({ prompt, answer, language });
  const review = { reviewer: 'heuristics', degraded: null, cost: null } as const;
  const heuristics: Findings = {
    ...NOTHING_FOUND,
    checks,
    issues,
    phase,
    review,
    grade: { score, by: 'heuristics' },
  };

  // An answer that is sure to be blocked costs no model call.
  if (turn.class === 'SIMPLE' || issues.some(({ severity }) => severity === 'critical')) return heuristics;
  const model = job.config.review?.model;
  if (!model)
    return combine(heuristics, { notes: ['No review.model is configured, so heuristics decided.'] });
  if (isDryRun()) return combine(heuristics, { gaps: ['this was a dry run'] });
  if (job.startsNoProgram && isAgentName(model.provider)) {
    return combine(heuristics, {
      gaps: [`the critic is the program ${model.provider}, and \`qgate serve\` runs no command`],
    });
  }

  const { consultCritics } = await import('./critics.ts');
  const work = {
    subject: 'answer',
    prompt,
    answer,
    language,
    taskType,
    reflect: turn.class === 'REFLECT',
  } as const;
  const consultation = await consultCritics(job, model, session, work);
  if ('findings' in consultation) return combine(heuristics, consultation.findings);
  return combine(heuristics, {
    review: { ...review, degraded: 'budget' },
    // Such an answer cannot pass with critics, and its own size may be what the budget has no room for.
    gaps: consultation.isTooLong ? ['the answer is longer than review.model.maxCharacters'] : [],
    notes: [`The budget does not allow this review (${consultation.spent}), so heuristics decided.`],
  });
}
