import { ConfigError } from '../errors.ts';

// Points are whole tenths, so that floating point cannot break a tie.
const SEVERITY_POINTS = new Map(Object.entries({ critical: 30, major: 10, warning: 10, minor: 2, info: 2 }));
const VOTE_POINTS = new Map(Object.entries({ REJECT: 20, NEEDS_WORK: 10, APPROVE: 5 }));

export type Vote = 'APPROVE' | 'NEEDS_WORK' | 'REJECT';

export interface DebateReview {
  reviewer: string;
  vote: Vote;
  issues?: readonly { severity: 'critical' | 'major' | 'warning' | 'minor' | 'info' }[];
}

export interface DebateResolution<Review> {
  /** The sternest vote that was not demoted. With no reviews, `NEEDS_WORK`. */
  verdict: Vote;
  /** Copies of the reviews, in their order. */
  resolved: (Review & { _demoted?: true })[];
  /** Every approval against every rejection, by reviewer. */
  conflictPairs: { approver: string; rejecter: string; winner: string }[];
  demotions: { reviewer: string; vote: Vote; strength: number }[];
}

/**
 * Settles approvals against rejections by the weight of what each found. A tie goes to the rejection.
 *
 * @example
 * resolveConflictingVerdicts([
 *   { reviewer: 'style', vote: 'APPROVE', issues: [] },
 *   { reviewer: 'security', vote: 'REJECT', issues: [{ severity: 'critical' }] },
 * ]).verdict; // 'REJECT'
 */
export function resolveConflictingVerdicts<Review extends DebateReview>(
  reviews: readonly Review[],
): DebateResolution<Review> {
  const entries = reviews.map((review) => ({
    review,
    reviewer: review.reviewer,
    vote: review.vote,
    strength: strengthOf(review),
  }));
  const ordered = entries.toSorted(
    (one, other) =>
      compare(one.reviewer, other.reviewer) || compare(one.vote, other.vote) || one.strength - other.strength,
  );
  const voting = (vote: Vote) => ordered.filter((entry) => entry.vote === vote);

  const demoted = new Set<(typeof entries)[number]>();
  const rejections = voting('REJECT');
  const conflictPairs = voting('APPROVE').flatMap((approval) =>
    rejections.map((rejection) => {
      const [winner, loser] =
        approval.strength > rejection.strength ? [approval, rejection] : [rejection, approval];
      demoted.add(loser);
      return { approver: approval.reviewer, rejecter: rejection.reviewer, winner: winner.reviewer };
    }),
  );

  const stands = (vote: Vote) => voting(vote).some((entry) => !demoted.has(entry));
  return {
    verdict: (['REJECT', 'NEEDS_WORK', 'APPROVE'] as const).find(stands) ?? 'NEEDS_WORK',
    resolved: entries.map((entry) => {
      const { _demoted, ...review } = entry.review as Review & { _demoted?: true };
      return { ...(review as Review), ...(demoted.has(entry) && { _demoted: true as const }) };
    }),
    conflictPairs,
    demotions: ordered
      .filter((entry) => demoted.has(entry))
      .map(({ reviewer, vote, strength }) => ({ reviewer, vote, strength })),
  };
}

function strengthOf({ reviewer, vote, issues }: DebateReview): number {
  const pointsFor = (what: string, table: Map<string, number>, key: string) => {
    const points = table.get(key);
    if (points !== undefined) return points;
    throw new ConfigError(
      `The review by ${reviewer} has the ${what} "${key}". Use one of ${[...table.keys()].join(', ')}.`,
    );
  };
  const severity = (issues ?? []).reduce(
    (sum, issue) => sum + pointsFor('severity', SEVERITY_POINTS, issue.severity),
    0,
  );
  return (severity * pointsFor('vote', VOTE_POINTS, vote)) / 100;
}

function compare(one: string, other: string): number {
  return Number(one > other) - Number(one < other);
}
