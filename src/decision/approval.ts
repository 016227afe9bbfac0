import type { Issue } from './decision.ts';

export const APPROVAL_STATUSES = ['pending', 'consented', 'approved', 'rejected', 'replaced'] as const;
/**
 * `consented` is a change that a person approved and that is not committed yet. Like `pending`, it is open.
 * A `replaced` request has handed its issues on to a later one of its session and phase.
 */
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

/** A question for a person. Nothing waits for the answer, and what it asks does not change while it is open. */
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
  /** The branch that a parked change was made for. */
  branch?: string;
  /** Set if that branch does not exist yet, and approving creates it. */
  isolated?: true;
  textKind: 'answer' | 'diff';
  /** The answer, or the diff of the change. It is dropped once the request is closed. */
  text: string | null;
  note: string | null;
  decidedAt: string | null;
}

export type ApprovalSummary = Omit<Approval, 'text'>;
