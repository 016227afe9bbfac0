import type { Approval, ApprovalStatus } from '../../decision/approval.ts';
import { ConfigError } from '../../errors.ts';
import { OPEN } from '../../store/approval-requests.ts';
import type { Store } from '../../store/store.ts';

export async function findRequest(store: Store, idOrPrefix: string): Promise<Approval> {
  const [request, rival] = await store.approvals.list({ idPrefix: idOrPrefix });
  if (rival) throw new ConfigError(`Several requests start with "${idOrPrefix}". Give more of the id.`);
  if (request) return request;

  // A later decision of the same session and phase joined an earlier one's request.
  const [decision, other] = await store.decisions.findByPrefix(idOrPrefix);
  const [joined] =
    decision?.approval && !other ? await store.approvals.list({ idPrefix: decision.approval }) : [];
  if (joined) return joined;
  throw new ConfigError(`There is no request "${idOrPrefix}". \`qgate approvals\` lists them.`);
}

/** Records a person's yes. For a parked change that is consent; applying it is a step of its own. */
export function recordApproval(store: Store, request: Approval, note?: string): Promise<Approval> {
  return move(store, request, ['pending'], request.attempt ? 'consented' : 'approved', note);
}

export function recordRejection(store: Store, request: Approval, note?: string): Promise<Approval> {
  return move(store, request, OPEN, 'rejected', note);
}

async function move(
  store: Store,
  { id }: Approval,
  from: readonly ApprovalStatus[],
  to: ApprovalStatus,
  note?: string,
) {
  const moved = await store.approvals.move(id, from, to, note);
  if (moved) return moved;
  const { status } = await findRequest(store, id);
  throw new ConfigError(`The request ${id} was already ${status === 'rejected' ? status : 'approved'}.`);
}
