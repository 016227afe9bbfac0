import * as z from 'zod/mini';
import { described, optional, type ShapeOf, texts } from '../../audit/decision-schema.ts';
import { qgateHome } from '../../config/home.ts';
import { DIFF_LOSSES, type LogPage, type ShownChange } from '../../decision/work.ts';
import { listKnownRepositories } from '../../pipeline/known-repositories.ts';
import { listLogs, readLog } from '../../store/read-command-log.ts';
import { findDecision } from '../../workflows/history/history.ts';
import { workOf } from '../../workflows/history/work.ts';
import { Refusal, refusingAs, route, storableText } from '../route.ts';
import { changeDiff } from '../schemas.ts';

const shownChange = z.object({
  folder: z.string(),
  diff: z.nullable(changeDiff),
  lost: optional(
    z.enum(DIFF_LOSSES),
    'Why there is no diff: the repository is gone, or git has collected the trees.',
  ),
} satisfies ShapeOf<ShownChange>);

export const workRoutes = [
  route(
    {
      method: 'GET',
      path: '/api/decisions/:id/work',
      name: 'getWork',
      summary: 'What the agent was asked, what it last said, and what it changed.',
      input: z.strictObject({}),
      output: z.extend(texts, {
        isKept: described(z.boolean(), 'False if it was done on another machine, or its record has expired.'),
        changes: described(z.array(shownChange), 'One for each working tree.'),
      }),
      refusals: ['NOT_FOUND'],
    },
    async ({ id, job: { store, project } }) => {
      const decision = await refusingAs('NOT_FOUND', () => findDecision(store, id));
      return workOf(store, await listKnownRepositories(store, project), decision);
    },
  ),
  route(
    {
      method: 'GET',
      path: '/api/logs',
      name: 'listLogs',
      summary: "The logs that this machine has of a decision's commands, oldest first.",
      input: z.strictObject({
        decision: described(storableText, 'The whole id of a decision, or of a run that is under way.'),
      }),
      output: z.object({ logs: z.array(z.object({ id: z.string(), name: z.string() })) }),
    },
    async ({ input }) => ({ logs: listLogs(qgateHome(), input.decision) }),
  ),
  route(
    {
      method: 'GET',
      path: '/api/logs/:id',
      name: 'getLog',
      summary: 'The last 256 KB of a log, as plain text with its secrets hidden.',
      input: z.strictObject({
        before: optional(
          z.coerce.number().check(z.multipleOf(1), z.gte(0)),
          'The `start` of a page, for the page before it.',
        ),
      }),
      output: z.object({
        text: z.string(),
        start: described(z.number(), 'The byte at which this page starts.'),
        bytes: described(z.number(), 'The size of the whole log.'),
      } satisfies ShapeOf<LogPage>),
      refusals: ['NOT_FOUND'],
    },
    async ({ id, input }) => {
      const page = readLog(qgateHome(), id, input.before);
      if (page) return page;
      throw new Refusal(
        'NOT_FOUND',
        'There is no such log. One is kept for 30 days, on the machine that ran the command.',
      );
    },
  ),
];
