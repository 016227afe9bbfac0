import type { ChangeDiff } from './change-diff.ts';
import type { Texts } from './decision.ts';

export const DIFF_LOSSES = ['no-repository', 'collected'] as const;

/** The change in one working tree, or why it cannot be shown any more. */
export interface ShownChange {
  folder: string;
  diff: ChangeDiff | null;
  lost?: (typeof DIFF_LOSSES)[number];
}

/** The work behind a decision, as far as it can still be told. */
export interface Work extends Texts {
  /** Whether this machine has its own record of it. */
  isKept: boolean;
  changes: ShownChange[];
}

/** A log that this machine still has. */
export interface LogEntry {
  id: string;
  /** Of the gate, or `agent`. */
  name: string;
}

export interface LogPage {
  text: string;
  /** The byte at which this page starts. Zero if nothing comes before it. */
  start: number;
  /** Of the whole log. */
  bytes: number;
}
