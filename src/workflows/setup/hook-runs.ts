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

function keyOf(cwd: string): string {
  const root = findRoot(cwd);
  return projectKey(root, root ?? cwd);
}
