import type { Rate } from './stats.ts';

export function rate(count: number, of: number): Rate {
  return { count, of, rate: of === 0 ? null : count / of };
}

/** The sum of the counts of the rows that match. */
export function countOf<Row extends { count: number }>(
  rows: readonly Row[],
  matches: (row: Row) => unknown = () => true,
): number {
  return rows.reduce((sum, row) => (matches(row) ? sum + row.count : sum), 0);
}

/** Rounded to a millionth, so that it does not depend on the order in which a database added. */
export function amountOf(rows: readonly { amount: number }[]): number {
  return Math.round(1e6 * rows.reduce((sum, { amount }) => sum + amount, 0)) / 1e6;
}

export function meanOf(rows: readonly { count: number; amount: number }[]): number | null {
  return rows.length === 0 ? null : amountOf(rows) / countOf(rows);
}
