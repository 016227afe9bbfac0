import { isAgentName } from '../../config/agent.ts';
import { combine, type Evidence, NO_EVIDENCE, notesOf } from '../../decision/evidence.ts';
import { isDryRun } from '../../process/environment.ts';
import type { Context } from '../../review/context.ts';
import { gapsWithoutCritics } from '../../review/critics/critics.ts';
import type { TurnFrame } from '../../review/frame-turn.ts';
import { runHeuristics } from '../../review/run-heuristics.ts';
import type { Job } from '../job.ts';

export interface Turn extends TurnFrame, Context {
  session: string;
  prompt: string;
  answer: string;
  /** The answer tells of a change to files, so the prompt's demands are not checked against it. */
  reportsWork?: boolean;
}

/** Gathers the evidence on an answer: heuristics first, then critics if its class calls for them. */
export async function evaluateAnswer(job: Job, turn: Turn): Promise<Evidence> {
  const { session, prompt, answer, language, taskType, phase, sources, history } = turn;
  const { checks, issues, score } = await runHeuristics(turn);
  const review = { reviewer: 'heuristics', degraded: null, cost: null } as const;
  const heuristics: Evidence = {
    ...NO_EVIDENCE,
    checks,
    issues,
    phase,
    review,
    grade: { score, by: 'heuristics' },
    passReason: 'the heuristics found nothing, and no critic read the answer',
  };

  const needsCritics = turn.class === 'COMPLEX' || turn.class === 'REFLECT';
  // An answer that is sure to be blocked costs no model call.
  if (!needsCritics || issues.some(({ severity }) => severity === 'critical')) return heuristics;
  const model = job.config.review?.model;
  if (!model)
    return combine(heuristics, {
      gaps: gapsWithoutCritics(job.config.review, turn, 'no review.model is configured'),
      notes: notesOf('no-model', 'No review.model is configured, so heuristics decided.'),
    });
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
    ...(sources && { sources }),
    ...(history && { history }),
  } as const;
  const consultation = await consultCritics(job, model, session, work);
  if ('evidence' in consultation)
    return combine(heuristics, { ...consultation.evidence, passReason: undefined });
  return combine(heuristics, {
    review: { ...review, degraded: 'budget' },
    gaps: consultation.gaps,
    notes: notesOf(
      'budget',
      `The budget does not allow this review (${consultation.spent}), so heuristics decided.`,
    ),
  });
}
