import type { Calendar } from '../util/calendar.ts';
import { DAY_MS } from '../util/time.ts';
import { parseDuration } from './duration.ts';

/**
 * A span ago (`7d`), an ISO time, or the start or end of a local date, in milliseconds. Null for anything else.
 * Given a calendar, a date is one of its days, and `7d` is the start of its last seven, today included.
 */
export function parseMoment(text: string, edge: 'start' | 'end', calendar?: Calendar): number | null {
  const [, date, time] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d.*))?$/.exec(text) ?? [];
  if (date === undefined) {
    const spanMs = /[a-z]$/.test(text) ? parseDuration(text) : null;
    if (spanMs === null) return null;
    // Five digits of days stay within the dates that a calendar can hold.
    if (!calendar || !/^[1-9]\d{0,4}d$/.test(text)) return Date.now() - spanMs;
    return calendar.startOf(calendar.dayOf(Date.now()) + 1 - spanMs / DAY_MS);
  }
  const moment = new Date(`${date}T${time ?? '00:00'}`);
  // JavaScript takes the 30th of February for a day in March.
  if (Number.isNaN(moment.getTime()) || !new Date(date).toISOString().startsWith(date)) return null;
  if (time === undefined && calendar)
    return calendar.startOf(Date.parse(date) / DAY_MS + (edge === 'end' ? 1 : 0));
  if (time === undefined && edge === 'end') moment.setDate(moment.getDate() + 1);
  return moment.getTime();
}
