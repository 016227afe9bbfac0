export const DAY_MS = 24 * 60 * 60_000;

/** The longest delay of a timer; a longer one fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
