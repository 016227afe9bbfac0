import { inspect } from 'node:util';
import { type Decision, PROMPT_CLASSES, TASK_TYPES } from '../../decision/decision.ts';
import { combine, type Evidence, NO_EVIDENCE, notChecked } from '../../decision/evidence.ts';
import { ConfigError } from '../../errors.ts';
import { conclude } from '../../pipeline/conclude.ts';
import type { Job } from '../../pipeline/job.ts';
import { evaluateAnswer, type Turn } from '../../pipeline/stages/answer.ts';
import { annotate } from '../../review/annotate.ts';
import { type GivenContext, readContext } from '../../review/context.ts';
import { type Framing, frameTurn } from '../../review/frame-turn.ts';
import { afterCheckers, checkAnswer, hasObjection } from './checkers/with-checkers.ts';
import type { Unread } from './salvage-context.ts';

export const TEXT_LIMIT_MEGABYTES = 16;
const NAME_LIMIT_CHARACTERS = 200;

export interface ReviewRequest extends Framing, GivenContext {
  prompt: string;
  answer: string;
  /** Blocks, budget and approvals are counted by session. Without one, the call is a session of its own. */
  session?: string;
}

export type AnswerDecision = Decision & {
  /** What to show the person. It always holds the answer, unchanged. */
  text: string;
};

export interface ReviewAnswerOptions {
  /** The caller ends its own loop, and so needs no loop breaker. */
  hasOwnCap?: boolean;
  unread?: Unread;
}

/** Classifies a prompt, reviews its answer, decides and records. */
export async function reviewAnswer(
  job: Job,
  request: ReviewRequest,
  { hasOwnCap = false, unread }: ReviewAnswerOptions = {},
): Promise<AnswerDecision> {
  validateRequest(request);
  const { prompt, answer, session = job.id } = request;
  const context = readContext(request);
  const turn: Turn = {
    ...frameTurn(job.config, prompt, request, context),
    ...context,
    session,
    prompt,
    answer,
  };
  const checked = await checkAnswer(job, turn);
  // The task type is a guess, which must not switch the person's own checkers off.
  const checkersDecide = turn.mode !== job.config.mode && hasObjection(checked);
  const evidence = checkersDecide
    ? checked
    : await afterCheckers(checked, turn, (rest) => evidenceOn(job, rest));
  const decision = await conclude(job, unread ? combine(evidence, unread) : evidence, {
    kind: 'review',
    session: request.session,
    subject: turn,
    enforced: (checkersDecide ? job.config.mode : turn.mode) === 'enforce',
    // Without a session there is no loop to end, and a query with no check on record is no step in one.
    history:
      !hasOwnCap && request.session !== undefined && (turn.class !== 'QUERY' || evidence.checks.length > 0)
        ? {}
        : undefined,
  });
  return { ...decision, text: annotate(answer, decision, turn.language) };
}

async function evidenceOn(job: Job, turn: Turn): Promise<Evidence> {
  if (turn.mode === 'off') return notChecked(`review is off for ${turn.taskType} work`);
  const evidence = await evaluateAnswer(job, turn);
  // The heuristics are nearly free, so they read a query's answer too, but to find nothing earns it no score.
  const isPlainQuery = turn.class === 'QUERY' && evidence.issues.length === 0;
  return isPlainQuery ? { ...NO_EVIDENCE, passReason: 'a query needs no review' } : evidence;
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
  const isOneOf = (words: readonly unknown[]) => (value: unknown) => words.includes(value);

  for (const field of ['prompt', 'answer'] as const)
    demand(field, `text of at most ${TEXT_LIMIT_MEGABYTES} MB`, isText);
  for (const field of ['session', 'phase'] as const)
    demand(field, `1 to ${NAME_LIMIT_CHARACTERS} characters`, isName);
  demand('class', `one of ${PROMPT_CLASSES.join(', ')}`, isOneOf(PROMPT_CLASSES));
  demand('taskType', `one of ${TASK_TYPES.join(', ')}`, isOneOf(TASK_TYPES));
  readContext(request);
}

/** Whether a value can name a session or a phase. */
function isName(value: unknown): boolean {
  return typeof value === 'string' && /^[^\0]+$/.test(value) && value.length <= NAME_LIMIT_CHARACTERS;
}

/** Never the value itself, which may be private. */
function describeNonText(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return 'longer';
  return value === null ? 'null' : `of type ${Array.isArray(value) ? 'array' : typeof value}`;
}
