import { findRoot } from '../../git/find-root.ts';
import { projectKey } from '../../git/project-key.ts';
import { withStore } from '../../pipeline/job.ts';
import type { Store } from '../../store/store.ts';

const hookRuns = (store: Store) => store.records<Record<string, string>>('firings', null);

/** When each host's hook last ran in this repository, as ISO times. */
export function lastHookRuns(cwd: string): Promise<Record<string, string>> {
  return withStore(async (store) => hookRuns(store).get(keyOf(cwd)) ?? {});
}

export function noteHookRun(store: Store, cwd: string, host: string): void {
  const key = keyOf(cwd);
  hookRuns(store).set(key, { ...hookRuns(store).get(key), [host]: new Date().toISOString() });
}

/** By repository and host: whether a call of a tool has been noted, since hooks that rely on that first ended a turn. */
const toolUses = (store: Store) => store.records<boolean>('tool-use', null);

export function noteToolUse(
  { store, project, host }: { store: Store; project: { folder: string }; host: string },
  { hasFired }: { hasFired: boolean },
): void {
  const key = `${host} ${keyOf(project.folder)}`;
  const known = toolUses(store).get(key);
  if (known !== true && known !== hasFired) toolUses(store).set(key, hasFired);
}

/** Whether turns have ended in this repository that were taken to use no tools, and none that used one. */
export function lacksToolEvents(cwd: string, host: string): Promise<boolean> {
  return withStore(async (store) => toolUses(store).get(`${host} ${keyOf(cwd)}`) === false);
}

function keyOf(cwd: string): string {
  const root = findRoot(cwd);
  return projectKey(root, root ?? cwd);
}
