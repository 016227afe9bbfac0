import type { GateConfig } from '../config/config.ts';
import type { Approval } from '../decision/approval.ts';
import { skippedCheck } from '../decision/checks.ts';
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
  /** The commit that holds the base, if the change was defined by one. */
  baseCommit?: string;
  /** What the agent was asked to do. */
  task?: string;
  /** What is measured of the base is kept for this session. By default the job is one. */
  session?: string;
  /** A request for this change that a person has approved. It excuses what it listed, and nothing else. */
  approved?: Approval;
  /** Earlier work in this tree that a person has rejected. It counts against the change until it is undone. */
  rejected?: Weakened[];
  /** Whether a session's turn that no stop has ended may have written anything. By default it may. */
  mayHaveWritten?: (session: string) => boolean;
  /** The reason with which the agent has handed over, if it has by now. It is then asked nothing more. */
  handOver?: () => string | undefined;
}

/** A weakened check, with what it takes to tell whether a later tree still has it. */
export interface Weakened {
  issue: Issue;
  /** The trees from before and after it was weakened. */
  base: string;
  tree: string;
  /** The ids of the tests that stopped running, if only a report showed it. */
  stoppedTests?: string[];
}

export type Stage = 'gates' | 'integrity' | 'replay' | 'critics';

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
  /** Adds the gates of every other `qgate.yaml` above a changed file. Absent if only `gates` are to run. */
  covering?: {
    /** Which version of a folder's file to use, if any. It throws if the folder has one that may not be used. */
    chooseText(folder: string, textOnBase: string | undefined): string | undefined;
  };
  /** Whether gates with `hook: false` are left out. */
  isForHook?: boolean;
  stages: Stage[];
  fixers: Fixers;
  /** Whether to skip all that remains once a gate is red for good. */
  stopAtFirstFailure: boolean;
  useCache: boolean;
  /** Whether a gate without `retries` runs once more if its report names failing tests, and no fixer is left. */
  rerunsFailedTests?: boolean;
  /** Whether replay also finds out if the change's new tests pass without it. That costs a run of the gates. */
  triesNewTests?: boolean;
  /** Whether a gate whose script the change has moved may give way to the one in the change's own `qgate.yaml`. */
  followsMovedGates?: boolean;
  /** The gates that stand in for such ones, whose old forms have been replayed already. */
  movedGates?: ProjectGate[];
}

/** The plan that every entry point starts from: all the job's gates, a search for weakened checks, replay, and no edits. */
export function planFor({ project, config }: Job, gates: readonly GateConfig[] = config.gates): Plan {
  return {
    gates: prepareGates(project, gates),
    covering: { chooseText: (_folder, textOnBase) => textOnBase },
    stages: config.replay === false ? ['gates', 'integrity'] : ['gates', 'integrity', 'replay'],
    fixers: {},
    stopAtFirstFailure: false,
    useCache: true,
  };
}

/** A person who takes over needs to see all that fails, since an approval covers only what was listed. */
export function stopsAtFailure({ handOver }: Change, { stopAtFirstFailure }: Plan): boolean {
  return stopAtFirstFailure && handOver?.() === undefined;
}

export function reasonNotToCheck({ config }: Job): string | null {
  if (isDryRun()) return 'this was a dry run';
  return config.mode === 'off' ? 'the mode is off' : null;
}

/** The plan for an agent's finished task, which the critics read too if `review.diff` is on. */
export function planForTask(job: Job): Plan {
  const plan = { ...planFor(job), rerunsFailedTests: true };
  return job.config.review?.diff ? { ...plan, stages: [...plan.stages, 'critics'] } : plan;
}

/** Splits a configuration's gates into those that run, and a check for each that does not. */
export function selectGates(
  gates: readonly GateConfig[],
  isForHook = false,
): { wanted: GateConfig[]; skipped: Check[] } {
  const wanted = gates.filter(({ hook }) => hook || !isForHook);
  const others = gates.filter((gate) => !wanted.includes(gate));
  return { wanted, skipped: others.map(({ name }) => skippedCheck(name, 'was not run (hook: false)')) };
}
