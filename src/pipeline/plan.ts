import type { GateConfig } from '../config/config.ts';
import type { Approval } from '../decision/approval.ts';
import type { Check, Issue } from '../decision/decision.ts';
import type { OnFail } from '../errors.ts';
import type { ChangeStart } from '../gates/baseline/baselines.ts';
import { type ProjectGate, prepareGates } from '../gates/project-gate.ts';
import { isDryRun } from '../process/environment.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Job } from './job.ts';

/** The work under judgement. */
export interface Change extends ChangeStart {
  workspace: Workspace;
  /** What the agent was asked to do. */
  task?: string;
  /** A request for this change that a person has approved. It excuses what it listed, and nothing else. */
  approved?: Approval;
}

export type Stage = 'gates' | 'integrity' | 'critics';

/** Tries to repair a red gate, and reports on its own command. Whether it helped is for the gates to say. */
export type Fixer = (gate: ProjectGate, failure: Check) => Promise<Check>;

/** Who may edit the change while it is judged. A gate whose `onFail` has no fixer here stays red. */
export interface Fixers extends Partial<Record<OnFail, Fixer>> {
  /** Asks the agent, once, to take back what weakened the checks. */
  askToRestoreChecks?: (issues: readonly Issue[]) => Promise<Check>;
}

/** How a change is to be judged. */
export interface Plan {
  gates: ProjectGate[];
  stages: Stage[];
  fixers: Fixers;
  /** Whether to skip all that remains once a gate is red for good. */
  stopAtFirstFailure: boolean;
  useCache: boolean;
}

/** The plan that every entry point starts from: all the job's gates, a search for weakened checks, and no edits. */
export function planFor({ project, config }: Job, gates: readonly GateConfig[] = config.gates): Plan {
  return {
    gates: prepareGates(project, gates),
    stages: ['gates', 'integrity'],
    fixers: {},
    stopAtFirstFailure: false,
    useCache: true,
  };
}

export function reasonNotToCheck({ config }: Job): string | null {
  if (isDryRun()) return 'this was a dry run';
  return config.mode === 'off' ? 'the mode is off' : null;
}

/** The plan for an agent's finished task, which the critics read too if `review.diff` is on. */
export function planForTask(job: Job): Plan {
  const plan = planFor(job);
  return job.config.review?.diff ? { ...plan, stages: [...plan.stages, 'critics'] } : plan;
}
