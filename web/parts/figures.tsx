import type { ComponentChildren } from 'preact';
import type { Rate, Stats } from '../../src/stats/stats.ts';
import { counted, dollars, fraction, number, percent } from '../format.ts';

export function Tile({ name, value, detail }: { name: string; value: string; detail: string }) {
  return (
    <div class="tile">
      <dt>{name}</dt>
      <dd class="value">{value}</dd>
      <dd class="small muted">{detail}</dd>
    </div>
  );
}

/** The figures that say most about how agents are doing. */
export function Headlines({ stats }: { stats: Stats }) {
  const { decisions, perDay, enforced, observed, scores, fixes, releases, spend } = stats;
  const isOnlyObserved = enforced.decisions === 0 && observed.decisions > 0;
  const { blockRate } = isOnlyObserved ? observed : enforced;
  const alsoObserved = isOnlyObserved ? 0 : observed.blockRate.count;
  return (
    <>
      <Tile name="Decisions" value={number(decisions)} detail={`${number(perDay ?? 0)} a day`} />
      <Tile
        name={isOnlyObserved ? 'Would be blocked' : 'Blocked'}
        value={percent(blockRate)}
        detail={`${fraction(blockRate)}${alsoObserved > 0 ? `; ${number(alsoObserved)} more would be` : ' checked'}`}
      />
      <Tile name="Fixed after a block" value={percent(fixes)} detail={fraction(fixes)} />
      <Tile
        name="Mean score"
        value={number(scores.mean)}
        detail={`${number(scores.bands['0-59'].count)} under 60`}
      />
      <Tile
        name="Released unfixed"
        value={number(releases.count)}
        detail={`${number(enforced.outcomes.unverified)} unverified`}
      />
      <Tile name="Spend" value={dollars(spend.usd)} detail={counted(spend.reviews, 'review')} />
    </>
  );
}

/** Shares as a table with a bar in each row, so that the chart is its own text. */
export function Bars({ rates, tone }: { rates: Record<string, Rate>; tone: (name: string) => string }) {
  return (
    <table class="bars">
      <tbody>
        {Object.entries(rates).map(([name, rate]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td class="track">
              <div>
                <div class={tone(name)} style={{ width: `${100 * (rate.rate ?? 0)}%` }} />
              </div>
            </td>
            <td>{number(rate.count)}</td>
            <td class="muted">{percent(rate)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Table({
  columns,
  rows,
  empty,
}: {
  columns: string[];
  rows: ComponentChildren[][];
  empty?: string;
}) {
  if (rows.length === 0) return <p class="padded muted">{empty}</p>;
  return (
    <div class="sideways">
      <table class="table">
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
