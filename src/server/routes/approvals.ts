import * as z from 'zod/mini';
import { optional, type ShapeOf } from '../../audit/decision-schema.ts';
import type { Approval } from '../../decision/approval.ts';
import { OPEN } from '../../store/approval-requests.ts';
import type { Store } from '../../store/store.ts';
import { findRequest, recordApproval, recordRejection } from '../../workflows/approvals/answer-request.ts';
import { closeCommitted } from '../../workflows/approvals/close-committed.ts';
import { type RequestWork, titledRequest, workOfRequest } from '../../workflows/approvals/request-work.ts';
import { noteIfByAgent } from '../../workflows/setup/agent-commands.ts';
import { refusingAs, route, storableText } from '../route.ts';
import { approval, approvalSummary, changeDiff } from '../schemas.ts';

const ANSWERED = ['approved', 'rejected'] as const;
const MOST_ANSWERED = 10_000;

export const approvalRoutes = [
  route(
    {
      method: 'GET',
      path: '/api/approvals',
      name: 'listApprovals',
      summary: 'The open requests of every project, or the answered ones, newest first, without their text.',
      input: z.strictObject({
        session: optional(storableText, 'Only this session.'),
        answered: optional(
          z.coerce.number().check(z.multipleOf(1), z.gte(1), z.lte(MOST_ANSWERED)),
          'Lists up to this many that were approved or rejected, in place of the open ones.',
        ),
      }),
      output: z.object({ approvals: z.array(approvalSummary) }),
    },
    async ({ input: { session, answered: limit }, job: { store, project } }) => {
      await closeCommitted(store, project);
      const statuses = limit === undefined ? OPEN : ANSWERED;
      const requests = await store.approvals.summaries({ session, statuses, limit });
      return { approvals: requests.map((request) => titledRequest(store, request)) };
    },
  ),
  route(
    {
      method: 'GET',
      path: '/api/approvals/:id',
      name: 'getApproval',
      summary: 'One request, open or closed.',
      input: z.strictObject({}),
      output: approval,
      refusals: ['NOT_FOUND'],
    },
    async ({ id, job: { store, project } }) => {
      await closeCommitted(store, project);
      return titledRequest(store, await refusingAs('NOT_FOUND', () => findRequest(store, id)));
    },
  ),
  route(
    {
      method: 'GET',
      path: '/api/approvals/:id/work',
      name: 'getApprovalWork',
      summary: 'What the agent was asked and last said, and the change that a request is about.',
      input: z.strictObject({}),
      output: z.object({
        prompt: z.optional(z.string()),
        answer: z.optional(z.string()),
        change: z.nullable(changeDiff),
      } satisfies ShapeOf<RequestWork>),
      refusals: ['NOT_FOUND'],
    },
    async ({ id, job: { store, project } }) =>
      workOfRequest(store, project, await refusingAs('NOT_FOUND', () => findRequest(store, id))),
  ),
  answerRoute(
    'approve',
    'Approves a request. For a parked change this records consent, and applies nothing.',
    approve,
  ),
  answerRoute('reject', 'Rejects a request.', recordRejection),
];

/** An agent that has started the server has its token too. */
async function approve(store: Store, request: Approval, note?: string): Promise<Approval> {
  const approved = await recordApproval(store, request, note);
  const effect = `A request was approved through it. \`qgate approvals ${request.id}\` shows what it accepted.`;
  await noteIfByAgent(store, { command: 'serve', project: request.project, effect });
  return approved;
}

function answerRoute(name: string, summary: string, record: typeof recordApproval) {
  return route(
    {
      method: 'POST',
      path: `/api/approvals/:id/${name}`,
      name,
      summary,
      input: z.strictObject({ note: optional(storableText, 'Why.') }),
      output: approval,
      refusals: ['NOT_FOUND', 'ALREADY_DECIDED'],
    },
    async ({ id, input, job: { store } }) => {
      const request = await refusingAs('NOT_FOUND', () => findRequest(store, id));
      return refusingAs('ALREADY_DECIDED', () => record(store, request, input.note));
    },
  );
}
