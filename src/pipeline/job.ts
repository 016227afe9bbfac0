import { statSync } from 'node:fs';
import type { Config } from '../config/config.ts';
import { qgateHome } from '../config/home.ts';
import { locateProject, type Project } from '../config/locate.ts';
import { newId } from '../decision/new-id.ts';
import { repositoryOf } from '../git/project-key.ts';
import type { Environment } from '../process/environment.ts';
import type { ReviewChecker } from '../review/checkers/answer-checker.ts';
import type { Store } from '../store/store.ts';
import { DAY_MS } from '../util/time.ts';
import type { CopiedScripts } from '../workspace/scripts/copy-scripts.ts';
import type { Caller } from './events.ts';

/** One piece of work on its way to a decision. */
export interface Job extends Caller {
  /** The id that its decision will have. */
  id: string;
  startedAtMs: number;
  project: Project;
  /** As it stood when the job began. */
  config: Config;
  store: Store;
  /** Variables for every command of the job, if it works in a workspace. */
  env?: Environment;
  /** The checkers of answers that a program gave as code, besides those in the configuration. */
  checkers?: readonly ReviewChecker[];

  /** Set only for a hook: the time by which it must have answered its host. */
  hookDeadlineAtMs?: number;
  /** The files that `notify` names, as they stood when the job began. */
  notifyScripts?: CopiedScripts;
}

/** Parses the project's configuration and opens the store for the length of `work`. */
export function withJob<T>(project: Project, caller: Caller, work: (job: Job) => Promise<T>): Promise<T> {
  return withStore(
    async (store) => {
      const config = await loadConfig(project, store);
      // The files may hold an agent's edits by the end of the job. A commit can be read when it is needed.
      const notifyScripts =
        config.notify && project.commit === undefined && !caller.startsNoProgram
          ? (await import('../workspace/scripts/copy-scripts.ts')).copyScripts(project, config.notify)
          : undefined;
      return work(startJob({ ...caller, project, config, store, notifyScripts }));
    },
    () => project,
  );
}

export function startJob(setting: Omit<Job, 'id' | 'startedAtMs'>): Job {
  return { ...setting, id: newId(), startedAtMs: Date.now() };
}

/** What decisions and requests are filed under. It is the same in every worktree of a repository. */
export function projectPath({ root, folder }: Pick<Project, 'root' | 'folder'>): string {
  return root === null ? folder : repositoryOf(root);
}

/** Opens the store for the length of `work`. The project that `locate` finds says where its shared part is. */
export async function withStore<T>(
  work: (store: Store) => Promise<T>,
  locate: (store: Store) => Project = () => locateProject(process.cwd()),
): Promise<T> {
  // Loaded only now, so that git can be reading the tree meanwhile.
  const { openStore } = await import('../store/store.ts');
  const store: Store = openStore(qgateHome(), async () => {
    const project = locate(store);
    // A mistake elsewhere in the configuration should not keep anyone from the log.
    const mayNameStore =
      !process.env.QGATE_STORE && project.sources.some(({ text }) => /\bstore["']?\s*:/.test(text));
    return storeUrl(mayNameStore ? (await loadConfig(project, store)).store : process.env.QGATE_STORE);
  });
  try {
    return await work(store);
  } catch (error) {
    throw (await import('../store/sqlite/open-database.ts')).explainDiskFailure(error, qgateHome());
  } finally {
    await store.close();
  }
}

/** A project's configuration. Loading the parser takes as long as starting Node, so its result is kept. */
export async function loadConfig({ folder, sources }: Project, store: Store): Promise<Config> {
  // Another build of qgate may read the same text differently.
  const installedAtMs = statSync(new URL(import.meta.url)).ctimeMs;
  const key = JSON.stringify([installedAtMs, sources]);
  const parsed = store.records<{ key: string; config: Config }>('parsed-config', 30 * DAY_MS);
  const known = parsed.get(folder);
  if (known?.key === key) return known.config;

  const { parseConfig } = await import('../config/parse-config.ts');
  const config = parseConfig(sources);
  parsed.set(folder, { key, config });
  return config;
}

/** The PostgreSQL URL that a `store` setting or `$QGATE_STORE` names, if it names one. */
export function storeUrl(place: string | undefined): string | undefined {
  return place && place !== 'sqlite' ? place : undefined;
}

/** By session: the requests whose answer its agent has not heard. If there are none, a hook need not open the shared store. */
export const awaitedRequests = (store: Store) => store.records<string[]>('awaited-requests', 30 * DAY_MS);

export const TURN_LIFETIME_MS = 7 * DAY_MS;

/** What hooks know of each session's turn. The pipeline reads it too, for work that no stop has judged. */
export const turnRecords = <Turn>(store: Store) => store.records<Turn>('turn', TURN_LIFETIME_MS);

/** Of a prompt or an answer that is kept for the dashboard. */
export const MOST_TEXT_CHARACTERS = 8000;

export function keepsText({ history }: Config): boolean {
  return history?.keepText !== false;
}

/** The job as it is in the person's checkout, from which every workspace gets its ignored files. */
export function checkoutJobOf(job: Job & { outer?: Job }): Job {
  return job.outer ?? job;
}
