import { reasonNotToStart } from '../../agents/ask-agent.ts';
import type { AgentName } from '../../config/agent.ts';
import { locateProject } from '../../config/locate.ts';
import { skippedCheck } from '../../decision/checks.ts';
import type { Decision } from '../../decision/decision.ts';
import { type Evidence, evidenceOf, notChecked } from '../../decision/evidence.ts';
import { ConfigError } from '../../errors.ts';
import { findBaseline } from '../../gates/baseline/baselines.ts';
import { NO_GATES } from '../../gates/project-gate.ts';
import { beginGuard } from '../../guard/guard.ts';
import { conclude } from '../../pipeline/conclude.ts';
import { evaluate } from '../../pipeline/evaluate.ts';
import type { Caller } from '../../pipeline/events.ts';
import { type Job, withJob } from '../../pipeline/job.ts';
import { type Plan, planForTask, reasonNotToCheck } from '../../pipeline/plan.ts';
import { describeCommand } from '../../process/describe.ts';
import { isDryRun } from '../../process/environment.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { type Agents, agentsFor, type RunRequest, type Work } from './agents.ts';
import { EMPTY_CHANGE, type GuardedChange, landChange } from './land-change.ts';
import { gatesToMeasure, measureBase, measureUnderGuard, tellIfAlreadyRed } from './measure-base.ts';

export interface RunOptions extends Caller, Omit<RunRequest, 'task'> {
  message?: string;
}

/** Lets an agent change the repository, then commits the change or keeps it aside and rolls back. */
export function run({ work, message, allowDirty, timeoutMs, ...caller }: RunOptions): Promise<Decision> {
  return withJob(locateProject(caller.cwd), caller, async (job) => {
    refuseWhatMustFail(job, work);
    const plan = planForTask(job);
    const task = message ?? ('cli' in work ? work.prompt : describeCommand(work.command));
    const request = { work, task, timeoutMs, allowDirty };
    if (job.config.mode === 'enforce' && !isDryRun()) return runGuarded(job, request, plan);
    const evidence = isDryRun()
      ? notChecked('this was a dry run', plan.gates)
      : await observe(job, request, plan);
    return conclude(job, evidence, { kind: 'run', subject: { task } });
  });
}

async function runGuarded(job: Job, request: RunRequest, plan: Plan): Promise<Decision> {
  const agents = agentsFor(job, request);
  const settings = { task: request.task, allowDirty: request.allowDirty };
  const early = await gatesToMeasure(job, plan);
  const late = plan.gates.filter(
    (gate) => !early.includes(gate) && !findBaseline(job.store, gate, { base: null }),
  );

  const change: GuardedChange = {
    ...settings,
    ...(await measureUnderGuard(job, early, settings)),
    guard: beginGuard({ ...settings, repo: job.cwd, id: job.id }),
    make: () => startAgent(job, agents, plan),
    afterwards: async ({ evidence, attempt }) =>
      attempt && !job.signal?.aborted ? tellIfAlreadyRed(job, evidence, late, settings) : evidence,
  };
  return landChange(job, change, { ...plan, fixers: agents.fixers });
}

/** Outside `enforce`, the plan has no fixers, and the tree is left as the agent made it. */
async function observe(job: Job, request: RunRequest, plan: Plan): Promise<Evidence> {
  const workspace = new Workspace(job.project.root);
  const obstacle = reasonNotToCheck(job);
  const measured = await measureBase(job, workspace, obstacle ? [] : await gatesToMeasure(job, plan));
  const base = await workspace.tree();

  const agentFailure = await workspace.amend(() => startAgent(job, agentsFor(job, request), plan));
  if (agentFailure) return agentFailure;
  if (!obstacle && (await workspace.tree()) === base) return notChecked(EMPTY_CHANGE, plan.gates);
  return evaluate(job, { workspace, base, measured, task: request.task }, plan);
}

/** Runs the agent. It returns evidence only if the agent did not finish well, and so left nothing to judge. */
async function startAgent(job: Job, agents: Agents, { gates }: Plan): Promise<Evidence | null> {
  const check = await agents.doWork();
  if (check.status === 'pass') return null;
  return evidenceOf([check, ...gates.map(({ label }) => skippedCheck(label))], job.signal);
}

/** Throws, before an agent has spent anything, if the run could not end well. */
function refuseWhatMustFail({ project, config, cwd }: Job, work: Work): void {
  if (project.root === null) {
    throw new ConfigError(`${cwd} is not in a git repository. Run \`git init\` and make a first commit.`);
  }
  if ('cli' in work) requireProgram(work.cli, work.prompt);
  if (config.mode === 'off') return;
  if (config.gates.length === 0) throw new ConfigError(`Nothing could judge the change: ${NO_GATES}.`);
  const needsAgent = config.gates.find(({ onFail }) => onFail === 'resume-fix');
  if (!needsAgent || 'cli' in work) return;
  if (!config.agent) {
    throw new ConfigError(
      `Gate "${needsAgent.name}" has onFail: resume-fix, but no agent is configured to do the fixing. ` +
        'Add `agent: claude` or `agent: { cmd: "…" }` to qgate.yaml, or use onFail: rollback.',
    );
  }
  if ('cli' in config.agent) requireProgram(config.agent.cli);
}

function requireProgram(cli: AgentName, prompt?: string): void {
  const obstacle = isDryRun() ? null : reasonNotToStart(cli, prompt);
  if (obstacle) throw new ConfigError(`The agent ${cli} ${obstacle}.`);
}
