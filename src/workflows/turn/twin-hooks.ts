import { DAY_MS } from '../../util/time.ts';
import type { HookEvent } from './hook-event.ts';
import type { HookJob } from './hook-job.ts';

interface RunningHook {
  commandLine: string;
  pid: number;
  untilMs: number;
}

/**
 * Whether another hook is handling this very stop, such as one in the person's own settings beside the project's.
 * Hosts run them side by side, and only the first goes on, so that no gate runs twice.
 */
export function isLeftToTwin(job: HookJob, event: HookEvent): boolean {
  if (event.type !== 'stop' && event.type !== 'subagent-stop') return false;
  const { store, host, session, commandLine, hookDeadlineAtMs: untilMs = 0 } = job;
  const key = `${host}:${session}/${event.type === 'stop' ? '' : event.agent}`;
  // A hook with the same command line is left over from an earlier stop, and this one takes its place.
  const isTwin = (other: RunningHook) =>
    other.commandLine !== commandLine && Date.now() < other.untilMs && isRunning(other.pid);
  const first = store
    .records<RunningHook>('running-hook', DAY_MS)
    .update(key, (other) => (other && isTwin(other) ? other : { commandLine, pid: process.pid, untilMs }));
  return first.pid !== process.pid;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
