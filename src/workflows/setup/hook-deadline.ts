import type { Config } from '../../config/config.ts';

const MINUTE_MS = 60_000;
/** For a gate with no time-out of its own. Its default is too long for a person to sit through. */
const ALLOWANCE_MS = 3 * MINUTE_MS;
const REVIEW_MS = 2 * MINUTE_MS;

/** How long a stop hook may need: each gate, again after the autofixes, then checkers and critics, and a minute to spare. */
export function hookDeadlineMs({ gates, parallel, review }: Config): number {
  const running = gates.filter(({ hook }) => hook);
  const timesMs = (some: typeof gates) => some.map(({ timeout = ALLOWANCE_MS }) => timeout);
  const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

  const roundMs = parallel ? Math.max(0, ...timesMs(running)) : sum(timesMs(running));
  const fixable = running.filter(({ onFail }) => onFail === 'autofix');
  const fixesMs = fixable.length > 0 ? sum(timesMs(fixable)) + roundMs : 0;
  const reviewMs = review?.model ? (review.model.timeout ?? REVIEW_MS) : 0;
  // The minute to spare covers checkers that keep their default time-out.
  const checkersMs = Math.max(0, ...(review?.checkers ?? []).map(({ timeout = 0 }) => timeout));
  return Math.ceil((roundMs + fixesMs + checkersMs + reviewMs) / MINUTE_MS + 1) * MINUTE_MS;
}
