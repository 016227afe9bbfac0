import type { DayStats } from '../../src/stats/stats.ts';
import { DAY_MS } from '../../src/util/time.ts';
import { counted, dayName, dollars, number, percent } from '../format.ts';
import { withQuery } from '../state/address.ts';
import { Chart, type Series } from './chart.tsx';
import { Table } from './figures.tsx';

type Props = { days: readonly DayStats[] };

export function DecisionsByDay({ days }: Props) {
  const { labels, valuesOf } = calendar(days);
  const bars = (label: string, colour: string, pick: (day: DayStats) => number): Series => ({
    label,
    colour,
    shape: 'bars',
    values: valuesOf(pick),
  });
  const blocked = bars('blocked', 'red', ({ blockRate }) => blockRate.count);
  const wouldBe = bars('would be blocked', 'amber', ({ observedBlockRate }) => observedBlockRate.count);
  const series = [
    bars('decisions', 'bar', ({ decisions }) => decisions),
    ...(hasObserved(days) ? [{ ...wouldBe, standsOn: blocked.values }] : []),
    ...(hasEnforced(days) ? [blocked] : []),
  ];
  const totals = series.map(
    ({ label, values }) =>
      `${label}: ${number(values.reduce<number>((sum, value) => sum + (value ?? 0), 0))}`,
  );
  return (
    <Chart
      summary={`Over ${counted(labels.length, 'day')}, ${totals.join(', ')}. The Stats page has each day in a table.`}
      labels={labels}
      series={series}
    />
  );
}

export function ScoreByDay({ days }: Props) {
  const { labels, valuesOf } = calendar(days);
  const means = valuesOf(({ meanScore }) => meanScore && Math.round(meanScore));
  return (
    <Chart
      summary={`The mean score on each of ${counted(labels.length, 'day')}. The table below has the figures.`}
      labels={labels}
      most={100}
      series={[{ label: 'mean score', colour: 'accent', shape: 'line', values: means }]}
    />
  );
}

export function DayTable({ days, project, session }: Props & { project?: string; session?: string }) {
  const rates = [
    ...(hasEnforced(days) ? [['Blocked', 'blockRate'] as const] : []),
    ...(hasObserved(days) ? [['Would block', 'observedBlockRate'] as const] : []),
  ];
  const rows = days.toReversed().map((stats) => {
    const { day, since, until, decisions, meanScore, usd } = stats;
    const link = <a href={withQuery('/decisions', { project, session, since, until })}>{dayName(day)}</a>;
    const shares = rates.map(([, field]) => percent(stats[field]));
    return [link, number(decisions), ...shares, number(meanScore), dollars(usd)];
  });
  return (
    <Table columns={['Day', 'Decisions', ...rates.map(([name]) => name), 'Score', 'Spend']} rows={rows} />
  );
}

function hasEnforced(days: readonly DayStats[]): boolean {
  return days.some(({ blockRate }) => blockRate.of > 0);
}

function hasObserved(days: readonly DayStats[]): boolean {
  return days.some(({ observedBlockRate }) => observedBlockRate.of > 0);
}

/** Every day from the first to the last, and at least a week, as the figures leave out those without decisions. */
function calendar(days: readonly DayStats[]) {
  const byTime = new Map(days.map((stats) => [Date.parse(stats.day), stats]));
  const lastMs = Math.max(...byTime.keys());
  const length = Math.max(7, (lastMs - Math.min(...byTime.keys())) / DAY_MS + 1);
  const times = Array.from({ length }, (_, index) => lastMs - (length - 1 - index) * DAY_MS);
  return {
    labels: times.map((ms) => dayName(new Date(ms).toISOString())),
    valuesOf: (pick: (stats: DayStats) => number | null) =>
      times.map((ms) => {
        const stats = byTime.get(ms);
        return stats ? pick(stats) : null;
      }),
  };
}
