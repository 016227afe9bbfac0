import * as z from 'zod/mini';
import { decision, described, optional } from '../../audit/decision-schema.ts';
import { type Decision, PROMPT_CLASSES, TASK_TYPES } from '../../decision/decision.ts';
import type { Job } from '../../pipeline/job.ts';
import { ROLES } from '../../review/context.ts';
import type { QualityGate } from '../../score/quality-gate.ts';
import { reviewAnswer } from '../../workflows/review/review-answer.ts';
import { configuredGate } from '../../workflows/score/configured-gate.ts';
import { type ScoreRequest, scoreWith } from '../../workflows/score/score.ts';
import { route, storableText } from '../route.ts';

const source = z.strictObject({ id: z.optional(z.union([z.string(), z.number()])), text: z.string() });
const message = z.strictObject({ role: z.enum(ROLES), content: z.string() });

export const gateRoutes = [
  route(
    {
      method: 'POST',
      path: '/api/review',
      name: 'review',
      summary: 'Reviews an answer. Every outcome, a block too, has the status 200.',
      input: z.strictObject({
        prompt: z.string(),
        answer: z.string(),
        sources: optional(
          z.nullable(z.array(z.union([z.string(), source]))),
          'What the answer was to be drawn from. A source with no id is known by its place, from 1.',
        ),
        history: optional(z.nullable(z.array(message)), 'The conversation before the prompt, oldest first.'),
        session: optional(
          storableText,
          'The conversation, by which blocks, budget and approvals are counted.',
        ),
        phase: optional(storableText, 'The phase of the work, such as phase_1_arch.'),
        taskType: optional(z.enum(TASK_TYPES), 'Instead of detecting it.'),
        class: optional(z.enum(PROMPT_CLASSES), 'Instead of detecting it.'),
      }),
      output: decision,
    },
    ({ input: { sources, history, ...input }, job }) =>
      reviewAnswer(job, { ...input, sources: sources ?? [], history: history ?? [] }),
  ),
  route(
    {
      method: 'POST',
      path: '/api/score',
      name: 'score',
      summary:
        'Scores a result with the configured checkers. Every outcome, a block too, has the status 200.',
      input: z.strictObject({
        result: described(z.record(z.string(), z.unknown()), 'What the checkers read.'),
        task: optional(storableText, 'What the log calls this result.'),
        only: optional(z.array(storableText), 'Just the checkers with these names.'),
      }),
      output: decision,
    },
    ({ input, job }) => scoreWithoutCommands(job, { task: null, ...input }),
  ),
];

/** The checkers that only read the result. A gate is a command, and a module may start one. */
const HARMLESS = ['protagonist', 'duration', 'threshold', 'lint'];

/** Scores a result as `qgate score` does, except that a checker which could run a command leaves it unverified. */
function scoreWithoutCommands(job: Job, request: ScoreRequest): Promise<Decision> {
  return scoreWith(job, request, () => harmlessGate(job));
}

async function harmlessGate(job: Job): Promise<QualityGate> {
  const { checkers = [], ...settings } = job.config.score ?? {};
  const score = { ...settings, checkers: checkers.filter(({ use }) => HARMLESS.includes(use)) };
  const gate = await configuredGate({ ...job, config: { ...job.config, score } }, AbortSignal.abort());
  for (const entry of checkers.filter(({ use }) => !HARMLESS.includes(use))) {
    gate.register({
      name: entry.name ?? entry.gate ?? entry.use,
      fn() {
        throw new Error('`qgate serve` runs no command or module; use `qgate score`');
      },
    });
  }
  return gate;
}
