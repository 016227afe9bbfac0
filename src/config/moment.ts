import { parseDuration } from './duration.ts';

/** A span ago (`7d`), an ISO time, or the start or end of a local date, in milliseconds. Null for anything else. */
export function parseMoment(text: string, edge: 'start' | 'end'): number | null {
  const [, date, time] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d.*))?$/.exec(text) ?? [];
  if (date === undefined) {
    const spanMs = /[a-z]$/.test(text) ? parseDuration(text) : null;
    return spanMs === null ? null : Date.now() - spanMs;
  }
  const moment = new Date(`${date}T${time ?? '00:00'}`);
  // JavaScript takes the 30th of February for a day in March.
  if (Number.isNaN(moment.getTime()) || !new Date(date).toISOString().startsWith(date)) return null;
  if (time === undefined && edge === 'end') moment.setDate(moment.getDate() + 1);
  return moment.getTime();
}
