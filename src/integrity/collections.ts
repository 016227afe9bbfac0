import { groupBy } from '../util/collections.ts';

export interface Matching<T> {
  pairs: [before: T, after: T][];
  lost: T[];
  gained: T[];
}

/** Pairs items one to one, by each key in turn among those that are still single. */
export function match<T>(before: T[], after: T[], ...keys: ((item: T) => unknown)[]): Matching<T> {
  const matching: Matching<T> = { pairs: [], lost: before, gained: after };
  for (const keyOf of keys) {
    const waiting = groupBy(matching.gained.toReversed(), keyOf);
    const taken = new Set<T>();
    matching.lost = matching.lost.filter((item) => {
      const partner = waiting.get(keyOf(item))?.pop();
      if (partner === undefined) return true;
      matching.pairs.push([item, partner]);
      taken.add(partner);
      return false;
    });
    matching.gained = matching.gained.filter((item) => !taken.has(item));
  }
  return matching;
}

export interface Span {
  start: number;
  end: number;
}

/** The index of the first item that starts at an offset or later. The items are in order. */
export function indexFrom(items: readonly { start: number }[], offset: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (Number(items[middle]?.start) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items, given in order, that start within a span. */
export function within<T extends { start: number }>(items: readonly T[], { start, end }: Span): T[] {
  return items.slice(indexFrom(items, start), indexFrom(items, end));
}

/** Whether one of these spans, in order and apart, holds an offset. */
export function covers(spans: readonly Span[], offset: number): boolean {
  return offset < (spans[indexFrom(spans, offset + 1) - 1]?.end ?? 0);
}

/** The spans that start within no other, in order. */
export function outermost<T extends Span>(spans: T[]): T[] {
  let reached = 0;
  return spans
    .toSorted((a, b) => a.start - b.start)
    .filter(({ start, end }) => {
      if (start < reached) return false;
      reached = end;
      return true;
    });
}

/** Turns offsets in a text into line numbers. */
export function lineFinder(text: string): (offset: number) => number {
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => ({ start: index }));
  return (offset) => indexFrom(breaks, offset) + 1;
}
