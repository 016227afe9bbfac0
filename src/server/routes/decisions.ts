import * as z from 'zod/mini';
import { decision, described, optional } from '../../audit/decision-schema.ts';
import { parseMoment } from '../../config/moment.ts';
import { DECISION_KINDS, LABELS, OUTCOMES } from '../../decision/decision.ts';
import { Calendar } from '../../util/calendar.ts';
import { findDecision, labelDecision, statsOf } from '../../workflows/history/history.ts';
import { listDecisions, titledDecision } from '../../workflows/history/list-decisions.ts';
import { Refusal, refusingAs, route, storableText } from '../route.ts';
import { stats } from '../schemas.ts';

const PAGE_SIZE = 50;
const LARGEST_PAGE = 500;
const LONGEST_SEARCH = 200;

const scope = z.strictObject({
  project: optional(storableText, 'Only this project, as /api/projects names it.'),
  session: optional(storableText, 'Only this session.'),
  since: optional(
    storableText,
    "From an ISO time, a date in the server's time zone, or a span ago such as 7d.",
  ),
  until: optional(storableText, 'Up to a time or a span ago, or the end of a date.'),
  timeZone: optional(
    storableText,
    'Such as America/Los_Angeles. Dates and days are then in this zone, and 7d means its last seven days, today included. Without it, the days of the figures are in UTC.',
  ),
});

export const decisionRoutes = [
  route(
    {
      method: 'GET',
      path: '/api/decisions',
      name: 'listDecisions',
      summary: 'A page of the log, newest first.',
      input: z.extend(scope, {
        outcome: z.optional(z.enum(OUTCOMES)),
        kind: z.optional(z.enum(DECISION_KINDS)),
        search: optional(
          storableText.check(z.maxLength(LONGEST_SEARCH)),
          'Literal text, in any case, in the task, prompt or answer, a reason, an issue or its file, or the id, session, branch or commit.',
        ),
        before: optional(storableText, 'The `next` of the page before.'),
        limit: optional(
          z.coerce.number().check(z.multipleOf(1), z.gte(1), z.lte(LARGEST_PAGE)),
          `The default is ${PAGE_SIZE}.`,
        ),
      }),
      output: z.object({
        decisions: z.array(decision),
        next: described(z.nullable(z.string()), 'Null on the last page.'),
      }),
    },
    async ({ input: { limit = PAGE_SIZE, ...filter }, job }) => {
      const found = await listDecisions(job.store, { ...withMoments(filter), limit: limit + 1 });
      const decisions = found.slice(0, limit);
      return { decisions, next: found.length > limit ? (decisions.at(-1)?.id ?? null) : null };
    },
  ),
  route(
    {
      method: 'GET',
      path: '/api/decisions/:id',
      name: 'getDecision',
      summary: 'One decision. The start of its id will do.',
      input: z.strictObject({}),
      output: decision,
      refusals: ['NOT_FOUND'],
    },
    async ({ id, job: { store } }) =>
      titledDecision(store, await refusingAs('NOT_FOUND', () => findDecision(store, id))),
  ),
  route(
    {
      method: 'POST',
      path: '/api/decisions/:id/label',
      name: 'label',
      summary:
        'Records whether the work was in fact good. A later label replaces an earlier one, and null clears it.',
      input: z.strictObject({ label: z.nullable(z.enum(LABELS)) }),
      output: decision,
      refusals: ['NOT_FOUND'],
    },
    ({ id, input, job }) => refusingAs('NOT_FOUND', () => labelDecision(job.store, id, input.label)),
  ),
  route(
    {
      method: 'GET',
      path: '/api/projects',
      name: 'listProjects',
      summary: 'The projects that have a decision.',
      input: z.strictObject({}),
      output: z.object({ projects: z.array(z.string()) }),
    },
    async ({ job }) => ({ projects: await job.store.decisions.projects() }),
  ),
  route(
    {
      method: 'GET',
      path: '/api/stats',
      name: 'getStats',
      summary: 'The figures of `qgate stats`.',
      input: scope,
      output: stats,
    },
    ({ input, job }) => statsOf(job.store, withMoments(input), toCalendar(input.timeZone)),
  ),
];

function withMoments<Filter extends z.output<typeof scope>>({ since, until, timeZone, ...rest }: Filter) {
  const calendar = toCalendar(timeZone);
  return {
    ...rest,
    sinceMs: toMomentMs(since, 'start', calendar),
    untilMs: toMomentMs(until, 'end', calendar),
  };
}

function toCalendar(timeZone: string | undefined): Calendar | undefined {
  try {
    return timeZone === undefined ? undefined : new Calendar(timeZone);
  } catch {
    throw new Refusal(
      'BAD_REQUEST',
      `"${timeZone}" is no time zone. Give a name such as America/Los_Angeles.`,
    );
  }
}

function toMomentMs(
  text: string | undefined,
  edge: 'start' | 'end',
  calendar?: Calendar,
): number | undefined {
  const momentMs = text === undefined ? undefined : parseMoment(text, edge, calendar);
  if (momentMs !== null) return momentMs;
  throw new Refusal(
    'BAD_REQUEST',
    `"${text}" is no time. Give a date such as 2030-01-31, an ISO time, or a span such as 7d.`,
  );
}
