import { DAY_MS } from '../../util/time.ts';
import type { HookEvent } from './hook-event.ts';
import type { HookJob } from './hook-job.ts';

interface RunningHook {
  commandLine: string;
  pid: number;
  untilMs: number;
}

/**
 * Whether another hook has taken this very event, such as one in the person's own settings beside the project's.
 * Only the first goes on, so that no stop is judged twice.
 */
export function isLeftToTwin(job: HookJob, event: HookEvent): boolean {
  const key = `${job.host}:${job.session}/${'agent' in event ? event.agent : ''}`;
  if (event.id !== undefined) return wasTaken(job, key, `${event.type} ${event.id}`);
  return (event.type === 'stop' || event.type === 'subagent-stop') && hasRunningTwin(job, key);
}

/** For a host that runs its hooks one after another. */
function wasTaken({ store }: HookJob, key: string, event: string): boolean {
  let isRepeat = false;
  store.records<string>('taken-event', DAY_MS).update(key, (last) => {
    isRepeat = last === event;
    return event;
  });
  return isRepeat;
}

/** For a host that runs its hooks side by side. */
function hasRunningTwin(
  { store, commandLine, hookDeadlineAtMs: untilMs = 0 }: HookJob,
  key: string,
): boolean {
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
