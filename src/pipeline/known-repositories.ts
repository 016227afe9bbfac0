import { existsSync } from 'node:fs';
import type { Project } from '../config/locate.ts';
import { findRoot, isRoot } from '../git/find-root.ts';
import { repositoryOf } from '../git/project-key.ts';
import type { Store } from '../store/store.ts';
import { DAY_MS } from '../util/time.ts';
import { checkoutJobOf, type Job } from './job.ts';

/** A repository that qgate has worked in on this machine. */
export interface KnownRepository {
  /** What its decisions and requests are filed under. */
  project: string;
  /** One of its working trees: the main one, if it has one. */
  root: string;
}

const repositories = (store: Store) => store.records<{ root: string }>('repositories', null);
const runFolders = (store: Store) => store.records<string>('run-folders', 180 * DAY_MS);

/** Notes where a run was started, so that its attempt or its branch can be found from anywhere on this machine. */
export function noteRunFolder(job: Job): void {
  const { root, folder } = checkoutJobOf(job).project;
  if (root === null) return;
  repositories(job.store).set(repositoryOf(root), { root });
  runFolders(job.store).set(job.id, folder);
}

/** The current repository, and those that runs were made in. What a shared store says of folders is never believed. */
export async function listKnownRepositories(store: Store, here: Project): Promise<KnownRepository[]> {
  // Version 0.1.0 noted no folders, but a log that only this machine writes to names them too.
  const logged = (await store.isShared()) ? [] : await store.decisions.projects();
  const noted = [...repositories(store).where('root')].flatMap(([project, { root }]) => [project, root]);
  const known = new Map<string, KnownRepository>();
  for (const root of new Set([here.root, ...noted, ...logged])) {
    if (root === null || !isRoot(root)) continue;
    const project = repositoryOf(root);
    known.set(project, { project, root: isRoot(project) ? project : root });
  }
  return [...known.values()];
}

/** Where a command about a run belongs: in the worktree and under the `qgate.yaml` that it had, if they are still there. */
export function folderOfRun(store: Store, { project, root }: KnownRepository, id: string): string {
  const folder = runFolders(store).get(id);
  if (folder === undefined || !existsSync(folder)) return root;
  const top = findRoot(folder);
  return top !== null && repositoryOf(top) === project ? folder : root;
}
