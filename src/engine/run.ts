import { locateProject } from '../config/locate.ts';
import { decide } from '../decision/decide.ts';
import type { Decision } from '../decision/decision.ts';
import { ConfigError, messageOf } from '../errors.ts';
import { fingerprint } from '../git/fingerprint.ts';
import { readStatus } from '../git/status.ts';
import { beginGuard } from '../guard/guard.ts';
import { describeCommand } from '../process/describe.ts';
import { isDryRun } from '../process/dry-run.ts';
import { type Assignment, EMPTY_CHANGE, startAgent } from './assignment.ts';
import { type Job, withJob } from './job.ts';
import { judgeChange } from './judge-change.ts';
import {
  type Findings,
  judgeGates,
  NO_GATES,
  notChecked,
  prepareGates,
  reasonNotToCheck,
} from './judge-gates.ts';
import type { Caller } from './progress.ts';
import { recordDecision } from './record-decision.ts';

export interface RunOptions extends Caller {
  command: readonly string[];
  message?: string;
  allowDirty: boolean;
  timeoutMs: number;
}

type Ending = Findings & Partial<Pick<Decision, 'commit' | 'attempt' | 'notes'>>;

/** Lets an agent change the repository, then commits the change or keeps it aside and rolls back. */
export function run({ command, message, allowDirty, timeoutMs, ...caller }: RunOptions): Promise<Decision> {
  return withJob(locateProject(caller.cwd), caller, async (job) => {
    const root = refuseWhatMustFail(job);
    const gates = prepareGates(job, job.config.gates);
    const task = message ?? describeCommand(command);
    const assignment: Assignment = { command, task, timeoutMs, gates, allowDirty };
    const enforced = job.config.mode === 'enforce';

    let ending: Ending;
    if (isDryRun()) ending = notChecked(gates, 'this was a dry run');
    else ending = enforced ? await runGuarded(job, assignment) : await runObserved(job, assignment, root);

    const { checks, commit = null, attempt = null, notes = [] } = ending;
    return recordDecision(job, {
      kind: 'run',
      ...decide(ending),
      enforced,
      task,
      checks,
      commit,
      attempt,
      notes,
    });
  });
}

function refuseWhatMustFail({ project, config, cwd }: Job): string {
  if (project.root === null) {
    throw new ConfigError(`${cwd} is not in a git repository. Run \`git init\` and make a first commit.`);
  }
  if (config.mode === 'off') return project.root;
  if (config.gates.length === 0) throw new ConfigError(`Nothing could judge the change: ${NO_GATES}.`);
  const needsAgent = config.gates.find(({ onFail }) => onFail === 'resume-fix');
  if (needsAgent && !config.agent) {
    throw new ConfigError(
      `Gate "${needsAgent.name}" has onFail: resume-fix, but no agent is configured to do the fixing. ` +
        'Add `agent: { cmd: "…" }` to qgate.yaml, or use onFail: rollback.',
    );
  }
  return project.root;
}

async function runGuarded(job: Job, assignment: Assignment): Promise<Ending> {
  const { task, allowDirty, gates } = assignment;
  const guard = beginGuard({ repo: job.cwd, id: job.id, task, allowDirty });

  let ending: Ending;
  try {
    ending = (await startAgent(job, assignment)) ?? (await judgeChange(job, assignment, guard));
  } catch (error) {
    ending = notChecked(gates, `the change could not be checked: ${messageOf(error)}`);
  }

  const { outcome, reason } = decide(ending);
  if (outcome === 'pass' || outcome === 'suggest') {
    guard.release();
    return ending;
  }
  try {
    const { attempt, notes } = guard.rollBack({ reason });
    return { ...ending, commit: null, attempt: attempt?.id, notes: [...(ending.notes ?? []), ...notes] };
  } catch (error) {
    return { ...ending, commit: null, notes: [messageOf(error)] };
  }
}

/** Outside `enforce`, the tree is left as the agent made it. */
async function runObserved(job: Job, assignment: Assignment, root: string): Promise<Findings> {
  const before = await fingerprint(await readStatus(root));
  const agentFailure = await startAgent(job, assignment);
  if (agentFailure) return agentFailure;
  const isEmpty = before === (await fingerprint(await readStatus(root)));
  const obstacle = reasonNotToCheck(job) ?? (isEmpty ? EMPTY_CHANGE : null);
  return obstacle ? notChecked(assignment.gates, obstacle) : judgeGates(job, assignment.gates, {});
}
