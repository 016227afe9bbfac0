import type { Check, Decision } from '../decision/decision.ts';

/** How a decision counts in the statistics: enforced, only observed, or a query that was never checked. */
export type DecisionStanding = 'enforced' | 'observed' | 'query';

export type Figure =
  | DecisionStanding
  | 'class'
  | 'score'
  | 'block-score'
  | 'approval'
  | 'spend'
  | 'green-gate'
  | 'red-gate'
  | 'flaky-gate';

export const SCORE_BANDS = ['80-100', '60-79', '0-59'] as const;
export type ScoreBand = (typeof SCORE_BANDS)[number];

export const BLOCK_BANDS = ['0-10', '11-30', '31-50', '51-59', '60-100', 'unscored'] as const;
export type BlockBand = (typeof BLOCK_BANDS)[number];

/** Adds one to the count of `name` under a figure, and an amount to its sum: a score, dollars or milliseconds. */
export type TallyMark = [figure: Figure, name: string, amount: number];

/** What a decision adds to the statistics. Totals are kept of these, so a change here needs a migration. */
export function tallyOf(decision: Decision): TallyMark[] {
  const { outcome, score, phase, cost } = decision;
  const standing = standingOf(decision);
  const marks: TallyMark[] = [[standing, outcome, 0]];
  if (decision.class) marks.push(['class', decision.class, 0]);
  if (standing === 'query') return marks;

  if (score !== null) marks.push(['score', scoreBand(score), score]);
  if (standing === 'enforced' && outcome === 'block') marks.push(['block-score', blockBand(score), 0]);
  if (standing === 'enforced' && outcome === 'approval') marks.push(['approval', storable(phase ?? ''), 0]);
  if (cost) marks.push(['spend', cost.estimated ? 'estimated' : 'priced', cost.usd]);
  for (const check of decision.checks) {
    if (isGateRun(check)) marks.push([gateFigure(check), storable(check.name), check.durationMs]);
  }
  return marks;
}

export function standingOf(decision: Decision): DecisionStanding {
  if (decision.class === 'QUERY' && decision.checks.length === 0) return 'query';
  return decision.enforced ? 'enforced' : 'observed';
}

function scoreBand(score: number): ScoreBand {
  if (score >= 80) return '80-100';
  return score >= 60 ? '60-79' : '0-59';
}

function blockBand(score: number | null): BlockBand {
  if (score === null) return 'unscored';
  if (score <= 10) return '0-10';
  if (score <= 30) return '11-30';
  if (score <= 50) return '31-50';
  return score < 60 ? '51-59' : '60-100';
}

function isGateRun({ gate, status, cached }: Check): boolean {
  return gate === true && status !== 'skip' && !cached;
}

function gateFigure({ status, flaky }: Check): Figure {
  if (status === 'fail') return 'red-gate';
  return flaky ? 'flaky-gate' : 'green-gate';
}

/** PostgreSQL refuses JSON that holds a NUL or half a surrogate pair, and a long key in an index. */
function storable(name: string): string {
  return name.slice(0, 200).replace(/[\0\p{Surrogate}]/gu, '\ufffd');
}
