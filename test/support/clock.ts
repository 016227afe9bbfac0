import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';

const PRELOAD = fileURLToPath(new URL('stopped-clock.cjs', import.meta.url));

interface Options {
  /** The date that qgate sees. By default it is the real one at its start. */
  atMs?: number;
  /** Gets a line once qgate is waiting for something, by looking again and again. */
  waitingFile?: string;
  /** How far the signal URG moves the clock. By default it goes to the nearest time limit. */
  stepMs?: number;
}

/**
 * The environment for a qgate whose clock stands still while it works, so that no slow machine runs into a time limit.
 * Time passes only while qgate pauses, and when a command runs `REACH_TIME_LIMIT`. A limit must be over 200 ms.
 *
 * @example
 * const project = createProject({ gates: { slow: { cmd: `touch started; ${HANG}`, timeout: '1s' } } });
 * await project.decide(['check'], { env: stoppedClock() });
 */
export const stoppedClock = (options: Options = {}) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
  STOPPED_CLOCK: JSON.stringify(options),
});

/** A command that moves a stopped clock on to the nearest time limit. It works once in each run of qgate. */
export const REACH_TIME_LIMIT = 'kill -s URG $STOPPED_CLOCK_PID';

/** A command that outlasts the nearest time limit of a stopped clock. */
export const HANG = `${REACH_TIME_LIMIT}; exec sleep 600`;

/** Stops the date or the timers of this process until the test ends, for code that is called directly. */
export function stopOwnClock(part: 'date' | 'timers') {
  vi.useFakeTimers({ toFake: part === 'date' ? ['Date'] : ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}
