import type { HookEvent } from './hook-event.ts';
import type { HookJob } from './hook-job.ts';
import type { Trees } from './trees.ts';
import type { Prints, TurnState } from './turn-state.ts';

export type StopEvent = Exclude<HookEvent, { type: 'prompt' | 'answer' }>;

/** A stop at which there is something to check. */
export interface Stop {
  event: StopEvent;
  turn: TurnState;
  trees: Trees;
  prints: Prints;
  /** A job for each project whose tree has changed. */
  changed: HookJob[];
}
