import { inspect } from 'node:util';
import { decide } from '../../decision/decide.ts';
import { type Decision, PROMPT_CLASSES, TASK_TYPES } from '../../decision/decision.ts';
import { ConfigError } from '../../errors.ts';
import { askForApproval, ruleInSession } from '../../pipeline/approvals.ts';
import { recordDecision } from '../../pipeline/conclude.ts';
import { detailsOf, NOTHING_FOUND } from '../../pipeline/evidence.ts';
import type { Job } from '../../pipeline/job.ts';
import { examineAnswer, type Turn } from '../../pipeline/stages/answer.ts';
import { annotate } from '../../review/annotate.ts';
import { type Framing, frameTurn } from '../../review/frame-turn.ts';
import { policyFor } from '../../review/review-policy.ts';

export const TEXT_LIMIT_MEGABYTES = 16;
const NAME_LIMIT_CHARACTERS = 200;

export interface ReviewRequest extends Framing {
  prompt: string;
  answer: string;
  /** Blocks, budget and approvals are counted by session. Without one, the call is a session of its own. */
  session?: string;
}

export type AnswerDecision = Decision & {
  /** What to show the person. It always holds the answer, unchanged. */
  text: string;
};

/** Classifies a prompt, reviews its answer, decides and records. */
export async function reviewAnswer(job: Job, request: ReviewRequest): Promise<AnswerDecision> {
  validateRequest(request);
  const { prompt, answer, session = job.id } = request;
  const turn: Turn = { ...frameTurn(job.config, prompt, request), session, prompt, answer };
  const { taskType, phase, language, mode } = turn;
  const about = {
    kind: 'review',
    enforced: mode === 'enforce',
    session,
    class: turn.class,
    taskType,
    phase,
  } as const;

  const ruled = await rule(job, turn, request.session !== undefined);
  const draft = { ...about, ...ruled };
  const approval =
    draft.enforced && draft.outcome === 'approval' ? await askForApproval(job, draft, answer) : null;
  const decision = await recordDecision(job, { ...draft, approval }, { prompt, answer });
  return { ...decision, text: annotate(answer, decision, language) };
}

async function rule(job: Job, turn: Turn, hasHistory: boolean) {
  if (turn.mode === 'off')
    return decide({ ...NOTHING_FOUND, gaps: [`review is off for ${turn.taskType} work`] });
  if (turn.class === 'QUERY') return { ...decide(NOTHING_FOUND), reason: 'a query needs no review' };

  const findings = await examineAnswer(job, turn);
  const policy = policyFor(job.config, turn.taskType);
  if (hasHistory && turn.mode === 'enforce') return ruleInSession(job, turn.session, findings, policy);
  return { ...detailsOf(findings), ...decide(findings, policy) };
}

export function validateRequest(request: ReviewRequest): void {
  const demand = (field: keyof ReviewRequest, expected: string, holds: (value: unknown) => boolean) => {
    const value = request?.[field];
    const isOptional = field !== 'prompt' && field !== 'answer';
    if (holds(value) || (isOptional && value === undefined)) return;
    const shown = isOptional ? inspect(value, { maxStringLength: 40 }) : describeNonText(value);
    throw new ConfigError(`The ${field} must be ${expected}, but is ${shown}.`);
  };
  const isText = (value: unknown) =>
    typeof value === 'string' && Buffer.byteLength(value) <= TEXT_LIMIT_MEGABYTES * 1024 * 1024;
  const isName = (value: unknown) =>
    typeof value === 'string' && /^[^\0]+$/.test(value) && value.length <= NAME_LIMIT_CHARACTERS;
  const isOneOf = (words: readonly unknown[]) => (value: unknown) => words.includes(value);

  for (const field of ['prompt', 'answer'] as const)
    demand(field, `text of at most ${TEXT_LIMIT_MEGABYTES} MB`, isText);
  for (const field of ['session', 'phase'] as const)
    demand(field, `1 to ${NAME_LIMIT_CHARACTERS} characters`, isName);
  demand('class', `one of ${PROMPT_CLASSES.join(', ')}`, isOneOf(PROMPT_CLASSES));
  demand('taskType', `one of ${TASK_TYPES.join(', ')}`, isOneOf(TASK_TYPES));
}

/** Never the value itself, which may be private. */
function describeNonText(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return 'longer';
  return value === null ? 'null' : `of type ${Array.isArray(value) ? 'array' : typeof value}`;
}
