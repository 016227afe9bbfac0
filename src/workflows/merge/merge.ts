import { join, relative } from 'node:path';
import { locateProject, PROJECT_FILE, type Project, personalConfigPath } from '../../config/locate.ts';
import type { Decision } from '../../decision/decision.ts';
import { notesOf } from '../../decision/evidence.ts';
import { ConfigError, GuardError } from '../../errors.ts';
import { NO_GATES } from '../../gates/project-gate.ts';
import { operationInProgress } from '../../git/operations.ts';
import { toText } from '../../git/raw-path.ts';
import { currentBranch } from '../../git/refs.ts';
import { commitOf } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { finishAdvance } from '../../guard/advance/advance-branch.ts';
import { noFirstCommit } from '../../guard/checkpoint/preflight.ts';
import { lockWorktree } from '../../guard/lock.ts';
import { clearInterruptedRun } from '../../guard/recover.ts';
import type { Caller } from '../../pipeline/events.ts';
import { loadConfig, startJob, withStore } from '../../pipeline/job.ts';
import { refuseInAgentShell } from '../../process/agent-shell.ts';
import { isDryRun } from '../../process/environment.ts';
import type { Command } from '../../process/run-command.ts';
import type { Store } from '../../store/store.ts';
import { type CopiedScripts, copyScripts } from '../../workspace/scripts/copy-scripts.ts';
import { recordRecovery, recoverWorkspaces } from '../run/recover.ts';
import { mergeBranch } from './merge-branch.ts';
import { findWaiting, listWaiting, type WaitingBranch } from './waiting-branches.ts';

export interface MergeOptions extends Caller {
  /** Ids or branch names, in the order to take them. `all` takes every branch that has no doubt, oldest first. */
  names: readonly string[] | 'all';
  /** It has no source if it only completes a merge that was killed. */
  onDecision(decision: Decision, source?: WaitingBranch): void;
}

export function listMergeable(cwd: string): WaitingBranch[] {
  return listWaiting(Worktree.open(cwd));
}

/** Lands green branches on the current one, each judged on top of the last. Returns those that it left for their doubt. */
export async function merge({ names, onDecision, ...caller }: MergeOptions): Promise<WaitingBranch[]> {
  refuseInAgentShell('merge');
  if (isDryRun()) throw new ConfigError('A dry run cannot merge. Unset QGATE_DRY_RUN and FLOWCAST_DRY_RUN.');
  const checkout = Worktree.open(caller.cwd);
  const project = locateProject(caller.cwd);
  const unlock = lockWorktree(checkout, 'stop it, and then merge');
  return withStore(
    async (store) => {
      const unfinished = finishAdvance(checkout);
      if (unfinished) onDecision(await recordRecovery(store, checkout.root, unfinished));
      clearInterruptedRun(checkout);
      const branch = requireBranch(checkout);
      await recoverWorkspaces(store, checkout.root);

      const waiting = listWaiting(checkout);
      const chosen =
        names === 'all'
          ? waiting.filter(({ doubt }) => doubt === undefined)
          : new Set(names.map((name) => findWaiting(waiting, name)));
      let first: { notify?: Command; scripts?: CopiedScripts } | undefined;
      for (const listed of chosen) {
        if (caller.signal?.aborted) break;
        const head = commitOf(checkout, `refs/heads/${branch}`);
        if (head === null) throw noFirstCommit(checkout);
        const { job, notes } = await startJobAt(head, checkout, { ...caller, project, store });
        // Each merge brings an agent's work into the checkout, so `notify` stays as it was before the first.
        const { notify } = job.config;
        first ??= { notify, scripts: notify ? copyScripts(project, notify) : undefined };
        job.config.notify = first.notify;
        job.notifyScripts = first.scripts;
        const source = { ...listed, tip: commitOf(checkout, `refs/heads/${listed.branch}`) ?? listed.tip };
        caller.onProgress?.({ type: 'merge-started', branch: source.branch });
        const decision = await mergeBranch(job, { checkout, branch, head, notes }, source);
        caller.onProgress?.({ type: 'merge-finished' });
        onDecision(decision, source);
      }
      return names === 'all' ? waiting.filter(({ doubt }) => doubt !== undefined) : [];
    },
    () => project,
  ).finally(unlock);
}

function requireBranch(checkout: Worktree): string {
  const operation = operationInProgress(checkout);
  if (operation)
    throw new GuardError(`A git ${operation} is in progress in ${checkout.root}. Finish or abort it first.`);
  const branch = currentBranch(checkout.root);
  if (branch === undefined) throw new GuardError('HEAD is detached. Switch to the branch to merge into.');
  return branch;
}

/** A job under the `qgate.yaml` of a commit or, if that has none, of the checkout. */
async function startJobAt(
  head: string,
  checkout: Worktree,
  setting: Caller & { project: Project; store: Store },
) {
  const { folder, sources } = setting.project;
  const path = join(folder, PROJECT_FILE);
  const name = relative(checkout.root, path);
  const isFile = checkout.ask(['ls-tree', head, '--', name])?.startsWith('100');
  const committed = isFile ? toText(checkout.run(['cat-file', 'blob', `${head}:${name}`])) : undefined;
  const personal = sources.filter((source) => source.path === personalConfigPath());
  const project =
    committed === undefined
      ? setting.project
      : { ...setting.project, sources: [...personal, { path, text: `${committed}\n` }] };
  const config = await loadConfig(project, setting.store);
  if (config.gates.length === 0) throw new ConfigError(`Nothing could judge the change: ${NO_GATES}.`);

  const isEdited = isFile && checkout.ask(['diff', '--quiet', '--no-ext-diff', head, '--', name]) === null;
  return {
    // Only a green change is merged, whatever the mode. The folder that the person is in may not be committed.
    job: startJob({ ...setting, cwd: folder, project, config: { ...config, mode: 'enforce' } }),
    notes: isEdited
      ? notesOf(
          'configuration',
          `Your uncommitted edits to ${name} were not used. The committed version judged the merge.`,
        )
      : [],
  };
}
