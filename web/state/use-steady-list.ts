import { useRef, useState } from 'preact/hooks';

export interface SteadyList<Row> {
  rows: Row[];
  /** How many have arrived and are held back. */
  waiting: number;
  reveal(): void;
}

/** Keeps rows where they are while the list behind them changes, so that nothing moves under a pointer. */
export function useSteadyList<Row extends { id: string }>(latest: readonly Row[]): SteadyList<Row> {
  const [, redraw] = useState(0);
  const shown = useRef(new Map<string, Row>()).current;
  // Nobody is looking at a hidden tab.
  if (document.hidden) shown.clear();
  const isFirst = shown.size === 0;
  for (const row of latest) if (isFirst || shown.has(row.id)) shown.set(row.id, row);
  return {
    rows: [...shown.values()],
    waiting: latest.filter(({ id }) => !shown.has(id)).length,
    reveal() {
      shown.clear();
      redraw((count) => count + 1);
    },
  };
}
