import * as z from 'zod/mini';
import { described, optional, type ShapeOf, textOrNull, time } from '../../audit/decision-schema.ts';
import { APPROVAL_STATUSES } from '../../decision/approval.ts';
import { OUTCOMES } from '../../decision/decision.ts';
import { type NightSummary, type NightTask, OPEN_STATES } from '../../decision/night.ts';
import { findNight, listNights } from '../../workflows/tasks/nights.ts';
import { refusingAs, route } from '../route.ts';

const state = z.enum([...OUTCOMES, ...OPEN_STATES]);

const nightSummary = z.object({
  id: z.string(),
  at: time,
  project: z.string(),
  root: described(textOrNull, 'The working tree in which it was started.'),
  source: described(z.string(), 'The file or folder of tasks, or - for stdin.'),
  isRunning: z.boolean(),
  states: described(z.array(state), 'Of each task, in their order.'),
} satisfies ShapeOf<NightSummary>);

const task = z.object({
  title: z.string(),
  state,
  run: optional(z.string(), 'The id of its latest run, and of the decision in which that ends.'),
  reason: z.optional(z.string()),
  durationMs: z.optional(z.number()),
  branch: z.optional(z.string()),
  toMerge: optional(z.string(), 'What to give `qgate merge`, for as long as the branch waits.'),
  request: z.optional(z.object({ id: z.string(), status: z.enum(APPROVAL_STATUSES) })),
} satisfies ShapeOf<NightTask>);

export const nightRoutes = [
  route(
    {
      method: 'GET',
      path: '/api/nights',
      name: 'listNights',
      summary: 'The runs of `qgate run --tasks` on this machine in the last 30 days, newest first.',
      input: z.strictObject({}),
      output: z.object({ nights: z.array(nightSummary) }),
    },
    async ({ job }) => ({ nights: listNights(job.store) }),
  ),
  route(
    {
      method: 'GET',
      path: '/api/nights/:id',
      name: 'getNight',
      summary: 'One of them, with its tasks.',
      input: z.strictObject({}),
      output: z.extend(nightSummary, { tasks: z.array(task) }),
      refusals: ['NOT_FOUND'],
    },
    ({ id, job }) => refusingAs('NOT_FOUND', () => findNight(job.store, id)),
  ),
];
