import * as z from 'zod/mini';
import { decision } from '../../audit/decision-schema.ts';
import { described, optional } from '../../audit/described.ts';
import { PROMPT_CLASSES, TASK_TYPES } from '../../decision/decision.ts';
import { reviewAnswer } from '../../workflows/review/review-answer.ts';
import { plain, route } from '../route.ts';
import { scoreWithoutCommands } from '../score-without-commands.ts';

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
        session: optional(plain, 'The conversation, by which blocks, budget and approvals are counted.'),
        phase: optional(plain, 'The phase of the work, such as phase_1_arch.'),
        taskType: optional(z.enum(TASK_TYPES), 'Instead of detecting it.'),
        class: optional(z.enum(PROMPT_CLASSES), 'Instead of detecting it.'),
      }),
      output: decision,
    },
    ({ input, job }) => reviewAnswer({ ...job, startsNoProgram: true }, input),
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
        task: optional(plain, 'What the log calls this result.'),
        only: optional(z.array(plain), 'Just the checkers with these names.'),
      }),
      output: decision,
    },
    ({ input, job }) => scoreWithoutCommands(job, { task: null, ...input }),
  ),
];
