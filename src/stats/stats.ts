import type { Outcome, PromptClass } from '../decision/decision.ts';
import type { BlockBand, ScoreBand } from '../store/tally.ts';

/** A share, with the numbers behind it. `rate` is from 0 to 1, and null when `of` is 0. */
export interface Rate {
  count: number;
  of: number;
  rate: number | null;
}

export interface OutcomeStats {
  decisions: number;
  outcomes: Record<Outcome, number>;
  blockRate: Rate;
}

export interface DayStats {
  /** `2030-01-31`, in the time zone of the figures. */
  day: string;
  /** The part of the day that was counted, as ISO times. `until` is exclusive. */
  since: string;
  until: string;
  decisions: number;
  blockRate: Rate;
  /** The observed decisions that would have been blocked. */
  observedBlockRate: Rate;
  meanScore: number | null;
  usd: number;
}

export interface ApprovalStats {
  /** Decisions that asked for a person. Several may share one request. */
  asked: number;
  pending: number;
  approved: number;
  rejected: number;
  uptake: Rate;
}

export interface LabelCounts {
  good: number;
  bad: number;
}

export interface GateStats {
  project: string | null;
  name: string;
  runs: number;
  meanMs: number;
  red: Rate;
  flaky: Rate;
}

/** The figures for a stretch of history. docs/reference/insight.md defines each. */
export interface Stats {
  /** All of them: `queries`, `enforced` and `observed` together. */
  decisions: number;
  perDay: number | null;
  /** Whose days these are, such as `America/Los_Angeles`. */
  timeZone: string;
  /** Oldest first. A day without decisions is left out. */
  days: DayStats[];
  queries: number;
  enforced: OutcomeStats;
  observed: OutcomeStats;
  scores: {
    mean: number | null;
    bands: Record<ScoreBand, Rate>;
    /** The scores under 60 that were blocked. */
    lowBlocked: Rate;
  };
  blocksByBand: Record<BlockBand, Rate>;
  classes: Record<PromptClass, Rate>;
  /** The phase that asked most comes first. */
  approvals: ApprovalStats & { byPhase: (ApprovalStats & { phase: string | null })[] };
  /** The blocks that led to a fix. */
  fixes: Rate;
  releases: Rate;
  /** `precision` is the share of labelled blocks whose work was bad. `byOutcome` has those with a label. */
  labels: LabelCounts & { precision: Rate; byOutcome: (LabelCounts & { outcome: Outcome })[] };
  /** `estimatedUsd` is the part of `usd` for models without a price. */
  spend: { usd: number; estimatedUsd: number; reviews: number };
  /** Of the sessions that called for critics. */
  degradedSessions: Record<'any' | 'budget' | 'modelError', Rate>;
  /** The worst five of each, worst first. */
  gates: Record<'slowest' | 'reddest' | 'flakiest', GateStats[]>;
}
