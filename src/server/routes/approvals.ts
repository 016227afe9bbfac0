import * as z from 'zod/mini';
import { optional } from '../../audit/decision-schema.ts';
import type { Approval } from '../../decision/approval.ts';
import { OPEN } from '../../store/approval-requests.ts';
import type { Store } from '../../store/store.ts';
import { findRequest, recordApproval, recordRejection } from '../../workflows/approvals/answer-request.ts';
import { noteIfByAgent } from '../../workflows/setup/agent-commands.ts';
import { refusingAs, route, storableText } from '../route.ts';
import { approval, approvalSummary } from '../schemas.ts';

export const approvalRoutes = [
  route(
    {
      method: 'GET',
      path: '/api/approvals',
      name: 'listApprovals',
      summary: 'The open requests of every project, newest first, without their text.',
      input: z.strictObject({ session: optional(storableText, 'Only this session.') }),
      output: z.object({ approvals: z.array(approvalSummary) }),
    },
    async ({ input, job }) => ({
      approvals: await job.store.approvals.summaries({ ...input, statuses: OPEN }),
    }),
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
    ({ id, job }) => refusingAs('NOT_FOUND', () => findRequest(job.store, id)),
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
