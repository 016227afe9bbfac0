import type { Approval, ApprovalStatus } from '../../decision/approval.ts';
import { ConfigError } from '../../errors.ts';
import { OPEN } from '../../store/approval-requests.ts';
import type { Store } from '../../store/store.ts';

export async function findRequest(store: Store, idOrPrefix: string): Promise<Approval> {
  const [request, rival] = await store.approvals.list({ idPrefix: idOrPrefix });
  if (rival) throw new ConfigError(`Several requests start with "${idOrPrefix}". Give more of the id.`);
  if (request) return request;

  const [decision, other] = await store.decisions.findByPrefix(idOrPrefix);
  if (!decision || other)
    throw new ConfigError(`There is no request "${idOrPrefix}". \`qgate approvals\` lists them.`);
  // A decision that asked the very same again shares the earlier one's request.
  const [shared] = decision.approval ? await store.approvals.list({ idPrefix: decision.approval }) : [];
  if (shared) return shared;
  const { id, outcome, attempt } = decision;
  const cure = attempt
    ? `To take its change anyway, run \`qgate attempts restore ${attempt}\`.`
    : '`qgate approvals` lists those that are open.';
  throw new ConfigError(`The decision ${id} (${outcome}) has no request to answer. ${cure}`);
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
  throw new ConfigError(await whyClosed(store, await findRequest(store, id)));
}

async function whyClosed(store: Store, { id, status, session, phase }: Approval): Promise<string> {
  if (status !== 'replaced') {
    const verdict = status === 'rejected' ? status : 'approved';
    return `The request ${id} was already ${verdict}. \`qgate approvals\` lists those that are open.`;
  }
  const latest = (await store.approvals.summaries({ session })).find(
    (each) => each.phase === phase && each.status !== 'replaced',
  );
  if (!latest)
    return `The request ${id} was closed, as its task was run again. \`qgate attempts\` lists what it had done.`;
  return `The request ${id} was replaced, as its session went on. Read the new one with \`qgate approvals ${latest.id}\`.`;
}
