import { expect, test } from 'vitest';
import { parseDuration } from '../../src/config/duration.ts';

test.each([
  ['500', 500],
  ['250ms', 250],
  ['90s', 90_000],
  [' 10 m ', 600_000],
  ['1.5h', 5_400_000],
  ['1h30m', 5_400_000],
  ['1h 30m', 5_400_000],
  ['30d', 2_592_000_000],
  ['0', 0],
])('%j is %d ms', (text, ms) => expect(parseDuration(text)).toBe(ms));

test.each(['', 'm', '-1s', '1.5', '1h30', '10min', '1M', '1e3', 'in 5s', '9'.repeat(30)])(
  '%j is not a duration',
  (text) => expect(parseDuration(text)).toBeNull(),
);
