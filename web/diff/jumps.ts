import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Issue } from '../../src/decision/decision.ts';
import { Cell, useCell } from '../state/cell.ts';

/** For each issue that a diff on the page shows, how to go to it. */
const jumps = new Cell(new Map<string, () => void>());

/** Live data brings new objects each time, so an issue is known by what it says. */
export function keyOf({ file, line, message }: Issue): string {
  return JSON.stringify([file, line, message]);
}

/** Lets any list of issues on the page lead to these, for as long as the caller is shown. */
export function useOfferJumps(issues: readonly Issue[], jump: (issue: Issue) => void): void {
  const latest = useRef(jump);
  latest.current = jump;
  useLayoutEffect(() => {
    const own = new Map(issues.map((issue) => [keyOf(issue), () => latest.current(issue)]));
    jumps.set(new Map([...jumps.value, ...own]));
    return () => jumps.set(new Map([...jumps.value].filter(([key, go]) => own.get(key) !== go)));
  }, [issues.map(keyOf).join()]);
}

/** Gives the way to an issue's line, if a diff on the page has its file. */
export function useJumps(): (issue: Issue) => (() => void) | undefined {
  const offered = useCell(jumps);
  return (issue) => offered.get(keyOf(issue));
}
