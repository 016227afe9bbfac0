import { ConfigError } from '../errors.ts';
import { clampScore, isFiniteNumber, type QualityCheck } from './checker.ts';

export const QUALITY_AGGREGATE = Object.freeze({
  WEIGHTED_MEAN: 'weighted-mean',
  MIN: 'min',
  ALL_PASS: 'all-pass',
} as const);

export type Aggregate = (typeof QUALITY_AGGREGATE)[keyof typeof QUALITY_AGGREGATE];

/** Differences below this are the rounding of floating point, not of the work. */
export const TOLERANCE = 1e-12;

type Scored = Partial<Pick<QualityCheck, 'status' | 'pass' | 'score' | 'weight'>>;

/**
 * Combines checks into one score from 0 to 1. Skipped checks are left out, and none at all gives 1.
 * A score that is no number counts as 0. If every weight is 0, they all count the same.
 *
 * @example
 * qualityAggregateScore([{ score: 1, weight: 3 }, { score: 0, weight: 1 }]); // 0.75
 */
export function qualityAggregateScore(
  checks: readonly Scored[],
  strategy: Aggregate = 'weighted-mean',
): number {
  requireAggregate(strategy);
  const counted = checks.filter(({ status }) => status !== 'skip');
  if (strategy === 'all-pass')
    return counted.every(({ pass, status }) => (pass ?? status === 'pass') === true) ? 1 : 0;

  const terms = counted.map(({ score, weight = 1 }) => ({
    score: isFiniteNumber(score) ? clampScore(score) : 0,
    weight: isFiniteNumber(weight) && weight >= 0 ? weight : 1,
  }));
  // Sorted, so that the rounding of the sum does not depend on their order.
  terms.sort((one, other) => one.score - other.score || one.weight - other.weight);
  const lowest = terms[0]?.score ?? 1;
  const highest = terms.at(-1)?.score ?? 1;
  if (strategy === 'min' || lowest === highest) return lowest;

  const heaviest = terms.reduce((most, { weight }) => Math.max(most, weight), 0);
  let sum = 0;
  let shares = 0;
  for (const { score, weight } of terms) {
    const share = heaviest === 0 ? 1 : weight / heaviest;
    sum += score * share;
    shares += share;
  }
  return Math.min(highest, Math.max(lowest, Math.round(sum / shares / TOLERANCE) / (1 / TOLERANCE)));
}

export function requireAggregate(strategy: Aggregate): Aggregate {
  const strategies = Object.values(QUALITY_AGGREGATE);
  if (strategies.includes(strategy)) return strategy;
  throw new ConfigError(
    `The aggregate must be one of ${strategies.join(', ')}, but is "${String(strategy)}".`,
  );
}
