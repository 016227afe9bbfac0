import { locateProject } from '../../config/locate.ts';
import type { Approval } from '../../decision/approval.ts';
import type { Decision } from '../../decision/decision.ts';
import type { Caller } from '../../pipeline/events.ts';
import { withJob, withStore } from '../../pipeline/job.ts';
import { refuseInsideAgent } from '../../process/environment.ts';
import { OPEN } from '../../store/approval-requests.ts';
import type { Store } from '../../store/store.ts';
import { noteIfByAgent } from '../setup/agent-commands.ts';
import { findRequest, recordApproval, recordRejection } from './answer-request.ts';
import { closeCommitted } from './close-committed.ts';

/** The open requests of every project, or all that were ever made. */
export function listApprovals({ all, session }: { all?: boolean; session?: string }): Promise<Approval[]> {
  return withRequests((store) => store.approvals.list({ session, statuses: all ? undefined : OPEN }));
}

export function showApproval(id: string): Promise<Approval> {
  return withRequests((store) => findRequest(store, id));
}

/** Opens the store, with its requests brought up to date. */
function withRequests<T>(work: (store: Store) => Promise<T>): Promise<T> {
  return withStore(async (store) => {
    await closeCommitted(store, locateProject(process.cwd()));
    return work(store);
  });
}

/** Approves a request. A parked change is applied too, which makes a decision of its own. */
export async function approve(
  id: string,
  note: string | undefined,
  caller: Caller,
): Promise<Approval | Decision> {
  refuseInsideAgent('approve');
  const { status } = await withStore((store) => findRequest(store, id));
  const request = await showApproval(id);
  // It has only now been found committed by hand, which is all that the person asks for.
  if (OPEN.includes(status) && request.commit) return request;
  if (OPEN.includes(request.status)) {
    const effect = `\`qgate approvals ${request.id}\` shows what it accepted.`;
    const command = `approve ${request.id}`;
    await withStore((store) => noteIfByAgent(store, { command, project: request.project, effect }));
  }
  if (request.attempt === null || !OPEN.includes(request.status)) {
    return withStore((store) => recordApproval(store, request, note));
  }
  const { applyParkedChange } = await import('./apply-parked-change.ts');
  return withJob(locateProject(caller.cwd), caller, (job) => applyParkedChange(job, request, note));
}

export async function reject(id: string, note: string | undefined): Promise<Approval> {
  refuseInsideAgent('reject');
  return withRequests(async (store) => recordRejection(store, await findRequest(store, id), note));
}
