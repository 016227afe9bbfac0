import type { Project } from '../../config/locate.ts';
import { projectPath } from '../../pipeline/job.ts';
import type { Store } from '../../store/store.ts';
import { DAY_MS, describeDuration } from '../../util/time.ts';

export const LONGEST_PAUSE_MS = 30 * DAY_MS;

interface Place {
  store: Store;
  project: Pick<Project, 'root' | 'folder'>;
}

/** By `projectPath`, which all worktrees of a repository share: when its pause ends. */
export const pauseEnds = (store: Store) => store.records<number>('pause', LONGEST_PAUSE_MS);

/** When the pause of a repository's hooks ends, if one is in force. */
export function findPauseEndMs({ store, project }: Place): number | undefined {
  const endMs = pauseEnds(store).get(projectPath(project));
  return endMs !== undefined && endMs > Date.now() ? endMs : undefined;
}

export function describePause(endMs: number): string {
  return `Hooks are paused in this repository for another ${describeDuration(endMs - Date.now())}, so no turn is checked.`;
}

/** Words a pause for the person, once in each session. */
export function tellOfPause(job: Place & { session: string }): string | undefined {
  const endMs = findPauseEndMs(job);
  if (endMs === undefined) return undefined;
  const told = job.store.records<number>('pause-told', LONGEST_PAUSE_MS);
  const key = `${job.session} ${projectPath(job.project)}`;
  if (told.get(key) === endMs) return undefined;
  told.set(key, endMs);
  return `qgate: ${describePause(endMs)} \`qgate resume\` ends the pause.`;
}
