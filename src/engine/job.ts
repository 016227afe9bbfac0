import type { Config } from '../config/config.ts';
import { qgateHome } from '../config/home.ts';
import type { Project } from '../config/locate.ts';
import { newId } from '../decision/new-id.ts';
import type { Store } from '../store/store.ts';
import { loadConfig } from './load-config.ts';
import type { Caller } from './progress.ts';

/** One piece of work on its way to a decision. */
export interface Job extends Caller {
  /** The id that its decision will have. */
  id: string;
  startedAtMs: number;
  project: Project;
  /** As it stood when the job began. */
  config: Config;
  store: Store;
}

/** Parses the project's configuration and opens the store for the length of `work`. */
export function withJob<T>(project: Project, caller: Caller, work: (job: Job) => Promise<T>): Promise<T> {
  return withStore(async (store) => {
    const config = await loadConfig(project, store);
    return work(startJob({ ...caller, project, config, store }));
  });
}

export function startJob(setting: Omit<Job, 'id' | 'startedAtMs'>): Job {
  return { ...setting, id: newId(), startedAtMs: Date.now() };
}

/** What decisions and requests are filed under. */
export function projectPath({ root, folder }: Project): string {
  return root ?? folder;
}

export async function withStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
  // Loaded only now, so that git can be reading the tree meanwhile.
  const { openStore } = await import('../store/store.ts');
  const store = openStore(qgateHome());
  try {
    return await work(store);
  } finally {
    store.close();
  }
}
