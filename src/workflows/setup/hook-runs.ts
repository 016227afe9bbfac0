import { findRoot } from '../../git/find-root.ts';
import { projectKey } from '../../git/project-key.ts';
import { withStore } from '../../pipeline/job.ts';
import type { Store } from '../../store/store.ts';
import { firings } from '../local-state.ts';

/** When each host's hook last ran in this repository, as ISO times. */
export function lastHookRuns(cwd: string): Promise<Record<string, string>> {
  return withStore(async (store) => firings(store).get(keyOf(cwd)) ?? {});
}

export function noteHookRun(store: Store, cwd: string, host: string): void {
  const key = keyOf(cwd);
  firings(store).set(key, { ...firings(store).get(key), [host]: new Date().toISOString() });
}

function keyOf(cwd: string): string {
  const root = findRoot(cwd);
  return projectKey(root, root ?? cwd);
}
