import type { ApprovalStatus } from './approval.ts';
import type { Outcome } from './decision.ts';

/** Where a task stands until it has an outcome. It is `killed` if qgate was, while the task ran. */
export const OPEN_STATES = ['running', 'killed', 'not-started'] as const;
export type TaskState = Outcome | (typeof OPEN_STATES)[number];

/** One working through a list of tasks, which `--resume` continues. */
export interface NightSummary {
  id: string;
  at: string;
  project: string;
  /** The working tree in which it was started. */
  root: string | null;
  source: string;
  isRunning: boolean;
  /** Of each task, in their order. */
  states: TaskState[];
}

export interface NightTask {
  title: string;
  state: TaskState;
  run?: string;
  reason?: string;
  durationMs?: number;
  branch?: string;
  /** What to give `qgate merge`, for as long as the branch waits. */
  toMerge?: string;
  request?: { id: string; status: ApprovalStatus };
}

export interface Night extends NightSummary {
  tasks: NightTask[];
}
