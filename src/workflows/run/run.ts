import { locateProject } from '../../config/locate.ts';
import { skippedCheck } from '../../decision/checks.ts';
import type { Check, Decision } from '../../decision/decision.ts';
import {
  combine,
  type Evidence,
  evidenceOf,
  type Note,
  notChecked,
  notesOf,
} from '../../decision/evidence.ts';
import { withHandOver } from '../../decision/hand-over.ts';
import { ConfigError } from '../../errors.ts';
import { listPaths } from '../../git/raw-path.ts';
import { commitOf } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { noFirstCommit } from '../../guard/checkpoint/preflight.ts';
import { branchNameFor, refuseBranchName } from '../../guard/green-branches.ts';
import { beginGuard } from '../../guard/guard.ts';
import { conclude } from '../../pipeline/conclude.ts';
import { evaluate } from '../../pipeline/evaluate.ts';
import type { Caller } from '../../pipeline/events.ts';
import { inWorkspace } from '../../pipeline/in-workspace.ts';
import { type Job, withJob } from '../../pipeline/job.ts';
import { type Plan, planForTask, reasonNotToCheck } from '../../pipeline/plan.ts';
import { describeCommand } from '../../process/describe.ts';
import { isDryRun } from '../../process/environment.ts';
import { lockFilesUnlike } from '../../workspace/pool/prepare.ts';
import { pruneSlots } from '../../workspace/pool/slots.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { type Agents, agentsFor, notesOnTurns, type RunRequest } from './agents.ts';
import { FreshEnvFiles } from './fresh-env-files.ts';
import { EMPTY_CHANGE, type GuardedChange, landChange } from './land-change.ts';
import { gatesToMeasure, measureBase, measureUnderGuard } from './measure-base.ts';
import { recoverWorkspaces } from './recover.ts';
import { refuseWhatMustFail } from './refuse-run.ts';

export interface RunOptions extends Caller, Omit<RunRequest, 'task'> {
  message?: string;
  /** Given if the run is to work in a workspace, and leave the checkout alone. */
  isolation?: { branch?: string };
}

/** Lets an agent change the repository, then commits the change or keeps it aside and rolls back. */
export function run({
  work,
  message,
  allowDirty,
  timeoutMs,
  isolation,
  ...caller
}: RunOptions): Promise<Decision> {
  return withJob(locateProject(caller.cwd), caller, async (job) => {
    refuseWhatMustFail(job, work);
    const plan = planForTask(job);
    const task = message ?? ('cli' in work ? work.prompt : describeCommand(work.command));
    const request = { work, task, timeoutMs, allowDirty };
    if (isDryRun()) return concludeDryRun(job, task);
    if (isolation) {
      const commit = await prepareToIsolate(job, isolation.branch);
      return runIsolated(job, request, { commit, branch: isolation.branch });
    }
    const agents = agentsFor(job, request);
    if (job.config.mode === 'enforce') return runGuarded(job, request, agents);
    const evidence = await observe(job, request, agents, plan);
    return conclude(job, evidence, { kind: 'run', subject: { task }, texts: agents.texts() });
  });
}

export function concludeDryRun(job: Job, task: string): Promise<Decision> {
  const evidence = notChecked('this was a dry run', planForTask(job).gates);
  return conclude(job, evidence, { kind: 'run', subject: { task } });
}

/** Refuses what no isolated run could do, and finishes those that were killed. Returns the commit at HEAD. */
export async function prepareToIsolate(job: Job, branch?: string): Promise<string> {
  const { mode } = job.config;
  if (mode !== 'enforce')
    throw new ConfigError(
      `The mode is ${mode}, in which nothing is committed, so the work would stay in its workspace. Set \`mode: enforce\`, or run in the checkout.`,
    );
  const worktree = Worktree.open(job.cwd);
  const head = commitOf(worktree, 'HEAD');
  if (head === null) throw noFirstCommit(worktree);
  if (branch !== undefined) refuseBranchName(worktree, branch);
  await recoverWorkspaces(job.store, worktree.root, job);
  pruneSlots();
  return head;
}

/** Does a run in a workspace. A green change lands on a new branch, which is named after the task unless one is given. */
export function runIsolated(
  outer: Job,
  request: RunRequest,
  start: { commit: string; branch?: string },
): Promise<Decision> {
  return inWorkspace(outer, start.commit, (job) => {
    const envFiles = new FreshEnvFiles(job.trees.root, job.id);
    const unlike = job.config.workspace?.setup ? [] : lockFilesUnlike(job.trees.checkout, start.commit);
    const warning = `Your checkout has edits to ${listPaths(unlike)}, so its installed dependencies may not fit. Commit them, or set workspace.setup.`;
    const turns: Check[] = [];
    return runGuarded(job, request, envFiles.around(agentsFor(job, request, turns)), {
      newBranch: start.branch ?? branchNameFor(request.task),
      notes: (work) => [
        ...(unlike.length > 0 ? notesOf('configuration', warning) : []),
        ...envFiles.notes(),
        ...notesOnTurns(turns, work),
      ],
    });
  });
}

async function runGuarded(
  job: Job,
  request: RunRequest,
  agents: Agents,
  isolated?: { newBranch: string; notes(work: { hasChanged: boolean }): Note[] },
): Promise<Decision> {
  const plan = planForTask(job);
  const settings = { task: request.task, allowDirty: request.allowDirty };
  const toMeasure = await gatesToMeasure(job, plan);

  const change: GuardedChange = {
    ...settings,
    ...(await measureUnderGuard(job, toMeasure, settings)),
    guard: beginGuard({ ...settings, repo: job.cwd, id: job.id, newBranch: isolated?.newBranch }),
    make: () => startAgent(job, agents, plan),
    handOver: agents.handOver,
    texts: agents.texts,
    afterwards: async ({ evidence, attempt, commit }) =>
      combine(evidence, { notes: isolated?.notes({ hasChanged: Boolean(attempt ?? commit) }) }),
  };
  return landChange(job, change, { ...plan, fixers: agents.fixers, triesNewTests: true });
}

/** Outside `enforce`, the plan has no fixers, and the tree is left as the agent made it. */
async function observe(job: Job, request: RunRequest, agents: Agents, plan: Plan): Promise<Evidence> {
  const workspace = new Workspace(job.project.root);
  const obstacle = reasonNotToCheck(job);
  const measured = await measureBase(job, workspace, obstacle ? [] : await gatesToMeasure(job, plan));
  const base = await workspace.tree();

  const agentFailure = await workspace.amend(() => startAgent(job, agents, plan));
  if (agentFailure) return agentFailure;
  const change = { workspace, base, measured, task: request.task, startedAtMs: job.startedAtMs };
  const isEmpty = !obstacle && (await workspace.tree()) === base;
  const evidence = isEmpty ? notChecked(EMPTY_CHANGE, plan.gates) : await evaluate(job, change, plan);
  return withHandOver(evidence, agents.handOver());
}

/** Runs the agent. It returns evidence only if the agent did not finish well, and so left nothing to judge. */
async function startAgent(job: Job, agents: Agents, { gates }: Plan): Promise<Evidence | null> {
  const check = await agents.doWork();
  if (check.status === 'pass') return null;
  return evidenceOf([check, ...gates.map(({ label }) => skippedCheck(label))], job.signal);
}
