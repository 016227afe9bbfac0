const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const TERM = /(\d+(?:\.\d+)?) *(ms|[smhd]) */gy;

/** Milliseconds in `90s`, `1h30m`, `30d` or a bare `500`; null for anything else. */
export function parseDuration(text: string): number | null {
  const trimmed = text.trim();
  const spelt = /^\d+$/.test(trimmed) ? `${trimmed}ms` : trimmed;
  let readLength = 0;
  let totalMs = 0;
  for (const [term, amount, unit = ''] of spelt.matchAll(TERM)) {
    readLength += term.length;
    totalMs += Math.round(Number(amount) * (UNIT_MS[unit] ?? Number.NaN));
  }
  return readLength > 0 && readLength === spelt.length && Number.isSafeInteger(totalMs) ? totalMs : null;
}
