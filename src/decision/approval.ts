import type { Issue } from './decision.ts';

/**
 * `consented` is a change that a person approved and that is not committed yet. Like `pending`, it is open.
 */
export type ApprovalStatus = 'pending' | 'consented' | 'approved' | 'rejected';

/** A question for a person. Nothing waits for the answer. */
export interface Approval {
  /** The id of the decision that first asked. */
  id: string;
  at: string;
  status: ApprovalStatus;
  project: string | null;
  session: string;
  phase: string | null;
  task: string | null;
  reason: string;
  issues: Issue[];
  /** The attempt that holds a parked change. */
  attempt: string | null;
  /** The answer, or the diff of the change. It is dropped once the request is closed. */
  text: string | null;
  note: string | null;
  decidedAt: string | null;
}
