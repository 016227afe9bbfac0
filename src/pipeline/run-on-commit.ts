import type { Check } from '../decision/decision.ts';
import type { GateRun } from '../gates/baseline/gate-run.ts';
import type { ProjectGate } from '../gates/project-gate.ts';
import { runWithRetries } from '../gates/run/run-with-retries.ts';
import { commitOf, commitTree, hasObject, treeOf } from '../git/trees.ts';
import { Worktree } from '../git/worktree.ts';
import { findLacking, relocate } from '../workspace/pool/copy-ignored.ts';
import { WorkspaceError } from '../workspace/pool/slots.ts';
import { GateLock } from './gate-lock.ts';
import { inWorkspace, type WorkspaceJob } from './in-workspace.ts';
import { checkoutJobOf, type Job } from './job.ts';

/** What a hook keeps of its time, to answer its host if a run in a workspace does not end in time. */
const TIME_TO_ANSWER_MS = 5000;

/** A commit that holds a tree, since a workspace needs one to check out. */
export function commitHolding(job: Job, tree: string): string {
  const worktree = Worktree.open(checkoutJobOf(job).project.folder);
  if (!hasObject(worktree, tree))
    throw new WorkspaceError("Git's garbage collection has removed the base of this change.");
  const head = commitOf(worktree, 'HEAD');
  if (head && treeOf(worktree, head) === tree) return head;
  return commitTree(worktree, tree, head ? [head] : [], 'A tree for the gates to run on\n');
}

/** A gate's run in a workspace. Its paths read as if it had run where the change is. */
export interface RunElsewhere {
  run: GateRun;
  check: Check;
  /** The ignored files and folders of the checkout that its failures name, and that the workspace does not have. */
  lacking: string[];
}

/**
 * Runs a gate once on a commit's files, in a workspace, after the `earlier` gates that may build what it needs. Throws
 * a `WorkspaceError` if there is no workspace or no time for that.
 */
export async function runOnCommit(
  job: Job,
  commit: string,
  gate: ProjectGate,
  earlier: readonly ProjectGate[],
): Promise<RunElsewhere & { ofEarlier: Map<ProjectGate, RunElsewhere> }> {
  const outer = checkoutJobOf(job);
  const checkout = outer.project.root ?? outer.project.folder;
  const timeLeftMs =
    job.hookDeadlineAtMs === undefined
      ? undefined
      : Math.max(0, job.hookDeadlineAtMs - Date.now() - TIME_TO_ANSWER_MS);
  const signal = AbortSignal.any(
    [job.signal ?? [], timeLeftMs === undefined ? [] : AbortSignal.timeout(timeLeftMs)].flat(),
  );
  const lock = new GateLock({ ...job, signal });

  const runIn = async (inner: WorkspaceJob, each: ProjectGate): Promise<RunElsewhere> => {
    const trees = { checkout: each.project.root ?? checkout, root: inner.trees.root };
    const project = { ...each.project, root: trees.root, folder: relocate(each.project.folder, trees) };
    const moved = { ...each, retries: 0, cwd: relocate(each.cwd, trees), project };
    // The lock's variables tell a gate's children that it is this job's turn to run gates.
    const { run, check } = await lock.run(each, ({ env }) =>
      runWithRetries({ ...inner, env: { ...env, ...inner.env } }, moved),
    );
    if (!run) throw new WorkspaceError(`The gate "${each.label}" ${check.reason}.`);
    const lacking = check.status === 'fail' ? findLacking(inner.trees, check.output ?? '') : [];
    return { run: relocateWithin(run, { checkout: trees.root, root: trees.checkout }), check, lacking };
  };

  try {
    return await inWorkspace({ ...outer, cwd: checkout, signal }, commit, async (inner) => {
      const ofEarlier = new Map<ProjectGate, RunElsewhere>();
      for (const each of earlier) ofEarlier.set(each, await runIn(inner, each));
      return { ...(await runIn(inner, gate)), ofEarlier };
    });
  } catch (error) {
    throw signal.aborted
      ? new WorkspaceError("The hook's deadline left no time to run the gate again.")
      : error;
  } finally {
    await lock.release();
  }
}

/** Relocates every text within some JSON data. It works in place, since a copy of a large report would double its memory. */
function relocateWithin<Data extends object>(data: Data, trees: Parameters<typeof relocate>[1]): Data {
  for (const key of Array.isArray(data) ? data.keys() : Object.keys(data)) {
    const value: unknown = Reflect.get(data, key);
    if (typeof value === 'object' && value !== null) relocateWithin(value, trees);
    else if (typeof value === 'string' && value.includes(trees.checkout))
      Reflect.set(data, key, relocate(value, trees));
  }
  return data;
}
