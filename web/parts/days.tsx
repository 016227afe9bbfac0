import type { DayStats } from '../../src/stats/stats.ts';
import { counted, dollars, number, percent } from '../format.ts';
import { withQuery } from '../state/address.ts';
import { Chart } from './chart.tsx';
import { Table } from './figures.tsx';

const DAY_MS = 86_400_000;

type Props = { days: readonly DayStats[] };

export function DecisionsByDay({ days }: Props) {
  const { labels, valuesOf } = calendar(days);
  return (
    <Chart
      summary={`Decisions and blocks on each of ${counted(labels.length, 'day')}. The Stats page has them as a table.`}
      labels={labels}
      series={[
        { label: 'decisions', colour: 'bar', shape: 'bars', values: valuesOf(({ decisions }) => decisions) },
        {
          label: 'blocked',
          colour: 'red',
          shape: 'bars',
          values: valuesOf(({ blockRate }) => blockRate.count),
        },
      ]}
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
  const rows = days.toReversed().map(({ day, decisions, blockRate, meanScore, usd }) => {
    const until = `${new Date(Date.parse(day) + DAY_MS).toISOString().slice(0, 10)}T00:00Z`;
    const link = (
      <a href={withQuery('/decisions', { project, session, since: `${day}T00:00Z`, until })}>{day}</a>
    );
    return [link, number(decisions), percent(blockRate), number(meanScore), dollars(usd)];
  });
  return <Table columns={['Day (UTC)', 'Decisions', 'Blocked', 'Score', 'Spend']} rows={rows} />;
}

/** Every day from the first to the last, and at least a week, as the figures leave out those without decisions. */
function calendar(days: readonly DayStats[]) {
  const byTime = new Map(days.map((stats) => [Date.parse(stats.day), stats]));
  const lastMs = Math.max(...byTime.keys());
  const length = Math.max(7, (lastMs - Math.min(...byTime.keys())) / DAY_MS + 1);
  const times = Array.from({ length }, (_, index) => lastMs - (length - 1 - index) * DAY_MS);
  const format = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });
  return {
    labels: times.map((ms) => format.format(ms)),
    valuesOf: (pick: (stats: DayStats) => number | null) =>
      times.map((ms) => {
        const stats = byTime.get(ms);
        return stats ? pick(stats) : null;
      }),
  };
}
