import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { messageOf } from '../errors.ts';
import { gitFolderOf, isRoot } from '../git/find-root.ts';
import { idleMarkOf } from '../git/head-log.ts';
import { isWithin, type TreePair } from '../workspace/pool/copy-ignored.ts';
import { findLeak } from '../workspace/pool/isolate.ts';
import { prepareSlot } from '../workspace/pool/prepare.ts';
import { hasUnfinishedRun, holdFreeSlot, WorkspaceError } from '../workspace/pool/slots.ts';
import type { Job } from './job.ts';

/** A job that has moved into a workspace of its repository's pool. Its project and its folder are the ones there. */
export interface WorkspaceJob extends Job {
  trees: TreePair;
  /** The same job as it was in the checkout. */
  outer: Job;
}

/**
 * Holds a workspace with a commit checked out for the length of `work`. Throws a `WorkspaceError` if none can be
 * made, or if its gates would run the code of the checkout.
 */
export async function inWorkspace<T>(
  job: Job,
  commit: string,
  work: (job: WorkspaceJob) => Promise<T>,
): Promise<T> {
  const { project, config, signal } = job;
  const checkout = project.root;
  if (checkout === null)
    throw new WorkspaceError(
      `${job.cwd} is not in a git repository. Run \`git init\` and make a first commit.`,
    );
  // The work of a killed run stays in its slot until it has been recovered.
  const slot = holdFreeSlot(checkout, (each) => !hasUnfinishedRun(each));
  try {
    const trees = { checkout, root: slot.root };
    if (isWithin(checkout, slot.root))
      throw new WorkspaceError(
        `Workspaces would lie inside ${checkout}, where tools would find its files. Set QGATE_HOME to a folder outside it.`,
      );
    const inside = (path: string) => join(slot.root, relative(checkout, realpathSync(path)));
    const env = await prepareSlot(slot, {
      checkout,
      folder: relative(checkout, project.folder),
      commit,
      settings: config.workspace ?? {},
      signal,
      onSetup: (command) => job.onProgress?.({ type: 'setup-started', command }),
    }).catch((cause) => {
      throw cause instanceof WorkspaceError
        ? cause
        : new WorkspaceError(`No workspace could be made in ${slot.root}: ${messageOf(cause)}`, { cause });
    });

    const leak = findLeak(
      trees,
      env,
      config.gates.map(({ cmd }) => cmd),
    );
    if (leak) throw new WorkspaceError(`A workspace would run the code of your checkout, since ${leak}.`);
    const [cwd, folder] = [inside(job.cwd), inside(project.folder)];
    if (!existsSync(cwd))
      throw new WorkspaceError(
        `${job.cwd} holds no committed file, so a workspace lacks it. Commit it, or start from another folder.`,
      );
    return await work({
      ...job,
      trees,
      outer: job,
      env,
      cwd,
      project: { ...project, root: slot.root, folder },
    });
  } finally {
    if (isRoot(slot.root) && existsSync(gitFolderOf(slot.root)) && !hasUnfinishedRun(slot))
      writeFileSync(idleMarkOf(gitFolderOf(slot.root)), '');
    slot.release();
  }
}
