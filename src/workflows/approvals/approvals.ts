import { locateProject } from '../../config/locate.ts';
import type { Approval } from '../../decision/approval.ts';
import type { Decision } from '../../decision/decision.ts';
import type { Caller } from '../../pipeline/events.ts';
import { withJob, withStore } from '../../pipeline/job.ts';
import { refuseInsideAgent } from '../../process/environment.ts';
import { OPEN } from '../../store/approval-requests.ts';
import { noteIfByAgent } from '../setup/agent-commands.ts';
import { findRequest, recordApproval, recordRejection } from './answer-request.ts';

/** The open requests of every project, or all that were ever made. */
export function listApprovals({ all, session }: { all?: boolean; session?: string }): Promise<Approval[]> {
  return withStore((store) => store.approvals.list({ session, statuses: all ? undefined : OPEN }));
}

export function showApproval(id: string): Promise<Approval> {
  return withStore((store) => findRequest(store, id));
}

/** Approves a request. A parked change is applied too, which makes a decision of its own. */
export async function approve(
  id: string,
  note: string | undefined,
  caller: Caller,
): Promise<Approval | Decision> {
  refuseInsideAgent('approve');
  const request = await showApproval(id);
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
  return withStore(async (store) => recordRejection(store, await findRequest(store, id), note));
}
