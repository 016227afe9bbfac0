import type { FileDiff } from './change-diff.ts';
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
  /** For a diff: every file of the change. `text` starts with their patches, in this order, and is dropped with them. */
  files?: ListedFile[];
  note: string | null;
  decidedAt: string | null;
  /** Why the last try to apply a consented change failed, and the decision that says so. */
  failure?: { at: string; reason: string; decision: string };
  /** The commit that holds a parked change, once it is applied. */
  commit?: string;
  /** The decision that made that commit. It is absent if a person committed the change by hand. */
  appliedBy?: string;
}

export interface ListedFile extends Omit<FileDiff, 'patch'> {
  /** How much of the request's text is this file's patch. Null if the patch was left out for its size. */
  patchLength: number | null;
}

export type ApprovalSummary = Omit<Approval, 'text' | 'files'>;
