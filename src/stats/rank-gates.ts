import type { HistoryCounts } from '../store/count-history.ts';
import { groupBy } from '../util/collections.ts';
import { amountOf, countOf, rate } from './arithmetic.ts';
import type { GateStats, Stats } from './stats.ts';

const GATES_SHOWN = 5;

export function rankGates(totals: HistoryCounts['byGate']): Stats['gates'] {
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
