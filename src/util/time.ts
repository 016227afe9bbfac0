export const DAY_MS = 24 * 60 * 60_000;

/** The longest delay of a timer; a longer one fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function describeDuration(durationMs: number): string {
  const rounded = (unitMs: number) => Number((durationMs / unitMs).toFixed(1));
  if (durationMs < 1000) return `${Math.round(durationMs)}ms`;
  if (durationMs < 60_000) return `${rounded(1000)}s`;
  return durationMs < 3_600_000 ? `${rounded(60_000)}m` : `${rounded(3_600_000)}h`;
}
