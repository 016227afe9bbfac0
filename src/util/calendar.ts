import { DAY_MS } from './time.ts';

/** The days of one time zone, numbered from 1970-01-01. Daylight saving makes some shorter or longer than 24 hours. */
export class Calendar {
  readonly timeZone: string;
  readonly #format: Intl.DateTimeFormat;
  readonly #starts = new Map<number, number>();

  /** Without a zone it is this machine's. An unknown one throws a `RangeError`. */
  constructor(timeZone?: string) {
    this.#format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    // A TZ such as `UTC+3` has no name.
    this.timeZone = this.#format.resolvedOptions().timeZone ?? 'local';
  }

  dayOf(atMs: number): number {
    let day = Math.floor(atMs / DAY_MS) + 1;
    while (atMs < this.startOf(day)) day--;
    return day;
  }

  /** The first moment of a day, which is not midnight if the clocks skip that. */
  startOf(day: number): number {
    const known = this.#starts.get(day);
    if (known !== undefined) return known;
    const midnightMs = day * DAY_MS;
    // The clocks may change near midnight, so the offsets of the days before and after are both tried.
    const candidates = [-DAY_MS, DAY_MS].map((awayMs) => midnightMs - this.#offsetMs(midnightMs + awayMs));
    const earlier = Math.min(...candidates);
    const startMs = earlier + this.#offsetMs(earlier) >= midnightMs ? earlier : Math.max(...candidates);
    this.#starts.set(day, startMs);
    return startMs;
  }

  #offsetMs(atMs: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(this.#format.format(atMs)) ?? [];
    return (sign === '-' ? -1 : 1) * (60 * Number(hours) + Number(minutes)) * 60_000;
  }
}
