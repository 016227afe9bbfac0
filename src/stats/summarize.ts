import { OUTCOMES, PROMPT_CLASSES } from '../decision/decision.ts';
import type { HistoryCounts } from '../store/count-history.ts';
import type { Scope } from '../store/select-decisions.ts';
import type { Total } from '../store/sum-tallies.ts';
import { BLOCK_BANDS, type Figure, SCORE_BANDS } from '../store/tally.ts';
import type { Calendar } from '../util/calendar.ts';
import { groupBy } from '../util/collections.ts';
import { DAY_MS } from '../util/time.ts';
import type { ApprovalStats, DayStats, GateStats, LabelCounts, OutcomeStats, Rate, Stats } from './stats.ts';

/** Turns a store's counts into figures. */
export function summarize(
  { byDay, byGate, afterBlocks, sessions, labels, requests }: HistoryCounts,
  scope: Scope,
  calendar: Calendar,
): Stats {
  const days = [...groupBy(byDay, ({ day }) => day)].sort(([a], [b]) => a - b);
  const [first, last] = [days[0], days.at(-1)];
  const decisions = countOf(only(byDay, 'enforced', 'observed', 'query'));
  const enforced = outcomeStats(only(byDay, 'enforced'));
  const bands = shares(only(byDay, 'score'), SCORE_BANDS);
  const blocksByBand = shares(only(byDay, 'block-score'), BLOCK_BANDS);
  const lowBlocks = enforced.outcomes.block - blocksByBand['60-100'].count - blocksByBand.unscored.count;
  const labelledBlocks = labels.filter(
    ({ standing, outcome }) => standing === 'enforced' && outcome === 'block',
  );
  const spend = only(byDay, 'spend');

  return {
    decisions,
    perDay: first && last ? decisions / countDays(first[0], last[0], scope, calendar) : null,
    timeZone: calendar.timeZone,
    days: days.map(([day, totals]) => dayStats(day, totals, scope, calendar)),
    queries: countOf(only(byDay, 'query')),
    enforced,
    observed: outcomeStats(only(byDay, 'observed')),
    scores: { mean: meanOf(only(byDay, 'score')), bands, lowBlocked: rate(lowBlocks, bands['0-59'].count) },
    blocksByBand,
    classes: shares(only(byDay, 'class'), PROMPT_CLASSES),
    approvals: approvalsByPhase(only(byDay, 'approval'), requests),
    fixes: share(afterBlocks, ({ next }) => next === 'pass' || next === 'suggest'),
    releases: rate(enforced.outcomes.released, enforced.decisions),
    labels: {
      ...labelCounts(labels),
      byOutcome: OUTCOMES.flatMap((outcome) => {
        const rows = labels.filter((row) => row.outcome === outcome);
        return rows.length > 0 ? [{ outcome, ...labelCounts(rows) }] : [];
      }),
      precision: share(labelledBlocks, ({ label }) => label === 'bad'),
    },
    spend: {
      usd: amountOf(spend),
      estimatedUsd: amountOf(spend.filter(({ name }) => name === 'estimated')),
      reviews: countOf(spend),
    },
    degradedSessions: {
      any: share(sessions, ({ budget, modelError }) => budget || modelError),
      budget: share(sessions, ({ budget }) => budget),
      modelError: share(sessions, ({ modelError }) => modelError),
    },
    gates: rankGates(byGate),
  };
}

/** The days from the first decision to the last. A range that starts within a day, as 24 hours do, counts as no more than its length. */
function countDays(first: number, last: number, { sinceMs, untilMs }: Scope, calendar: Calendar): number {
  const days = last - first + 1;
  if (sinceMs === undefined || sinceMs <= calendar.startOf(first)) return days;
  const endMs = untilMs ?? Math.max(Date.now(), calendar.startOf(last));
  return Math.min(days, Math.max(1, Math.round((endMs - sinceMs) / DAY_MS)));
}

function dayStats(day: number, totals: Total[], scope: Scope, calendar: Calendar): DayStats {
  return {
    day: new Date(day * DAY_MS).toISOString().slice(0, 10),
    since: new Date(Math.max(calendar.startOf(day), scope.sinceMs ?? -Infinity)).toISOString(),
    until: new Date(Math.min(calendar.startOf(day + 1), scope.untilMs ?? Infinity)).toISOString(),
    decisions: countOf(only(totals, 'enforced', 'observed', 'query')),
    blockRate: outcomeStats(only(totals, 'enforced')).blockRate,
    observedBlockRate: outcomeStats(only(totals, 'observed')).blockRate,
    meanScore: meanOf(only(totals, 'score')),
    usd: amountOf(only(totals, 'spend')),
  };
}

function labelCounts(rows: HistoryCounts['labels']): LabelCounts {
  return {
    good: countOf(rows, ({ label }) => label === 'good'),
    bad: countOf(rows, ({ label }) => label === 'bad'),
  };
}

function outcomeStats(totals: Total[]): OutcomeStats {
  const decisions = countOf(totals);
  const outcomes = recordOf(OUTCOMES, (outcome) => countOf(totals, ({ name }) => name === outcome));
  return { decisions, outcomes, blockRate: rate(outcomes.block, decisions) };
}

function approvalsByPhase(asked: Total[], requests: HistoryCounts['requests']): Stats['approvals'] {
  const rows = [
    ...asked.map(({ name, count }) => ({ phase: name || null, status: 'asked', count })),
    ...requests,
  ];
  const byPhase = [...groupBy(rows, ({ phase }) => phase)]
    .map(([phase, ofPhase]) => ({ phase, ...approvalStats(ofPhase) }))
    .sort((a, b) => b.asked - a.asked || (a.phase ?? '').localeCompare(b.phase ?? ''));
  return { ...approvalStats(rows), byPhase };
}

function approvalStats(rows: { status: string; count: number }[]): ApprovalStats {
  const count = (...statuses: string[]) => countOf(rows, ({ status }) => statuses.includes(status));
  const [approved, rejected] = [count('approved', 'consented'), count('rejected')];
  return {
    asked: count('asked'),
    pending: count('pending'),
    approved,
    rejected,
    uptake: rate(approved, approved + rejected),
  };
}

function only(totals: Total[], ...figures: Figure[]): Total[] {
  return totals.filter(({ figure }) => figures.includes(figure));
}

function share<Row extends { count: number }>(rows: Row[], matches: (row: Row) => unknown): Rate {
  return rate(countOf(rows, matches), countOf(rows));
}

function shares<Name extends string>(totals: Total[], names: readonly Name[]): Record<Name, Rate> {
  return recordOf(names, (name) => share(totals, (total) => total.name === name));
}

function recordOf<Key extends string, Value>(keys: readonly Key[], valueFor: (key: Key) => Value) {
  return Object.fromEntries(keys.map((key) => [key, valueFor(key)])) as Record<Key, Value>;
}

const GATES_SHOWN = 5;

function rankGates(totals: HistoryCounts['byGate']): Stats['gates'] {
  const gates = [...groupBy(totals, ({ project }) => project)].flatMap(([project, ofProject]) =>
    [...groupBy(ofProject, ({ name }) => name)].map(([name, rows]): GateStats => {
      const runs = countOf(rows);
      const share = (figure: string) =>
        rate(
          countOf(rows, (row) => row.figure === figure),
          runs,
        );
      const meanMs = Math.round(amountOf(rows) / runs);
      return {
        project: project || null,
        name,
        runs,
        meanMs,
        red: share('red-gate'),
        flaky: share('flaky-gate'),
      };
    }),
  );
  const worst = (measure: (gate: GateStats) => number) =>
    gates
      .filter((gate) => measure(gate) > 0)
      .sort(
        (a, b) => measure(b) - measure(a) || `${a.name} ${a.project}`.localeCompare(`${b.name} ${b.project}`),
      )
      .slice(0, GATES_SHOWN);
  // By count, since by rate a gate that failed its only run would top the list.
  return {
    slowest: worst(({ meanMs }) => meanMs),
    reddest: worst(({ red }) => red.count),
    flakiest: worst(({ flaky }) => flaky.count),
  };
}

export function rate(count: number, of: number): Rate {
  return { count, of, rate: of === 0 ? null : count / of };
}

/** The sum of the counts of the rows that match. */
function countOf<Row extends { count: number }>(
  rows: readonly Row[],
  matches: (row: Row) => unknown = () => true,
): number {
  return rows.reduce((sum, row) => (matches(row) ? sum + row.count : sum), 0);
}

/** Rounded to a millionth, so that it does not depend on the order in which a database added. */
export function amountOf(rows: readonly { amount: number }[]): number {
  return Math.round(1e6 * rows.reduce((sum, { amount }) => sum + amount, 0)) / 1e6;
}

function meanOf(rows: readonly { count: number; amount: number }[]): number | null {
  return rows.length === 0 ? null : amountOf(rows) / countOf(rows);
}
