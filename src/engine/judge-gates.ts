import type { GateConfig } from '../config/config.ts';
import type { Check } from '../decision/decision.ts';
import { type OnFail, QgateError } from '../errors.ts';
import { type Prepared, prepareGate } from '../gates/prepare-gate.ts';
import { settleGates } from '../gates/settle-gates.ts';
import type { TreeReading } from '../gates/tree-reading.ts';
import { describeCommand } from '../process/describe.ts';
import { isDryRun } from '../process/dry-run.ts';
import { checkCommand, passedCheck, skippedCheck } from './check-command.ts';
import type { Findings } from './findings.ts';
import { GateCache } from './gate-cache.ts';
import type { Job } from './job.ts';

export const NO_GATES = 'no gate is configured; run `qgate init`, or add one to qgate.yaml';

export type ProjectGate = Prepared<GateConfig>;

/** Tries to mend a red gate, and reports on its own command. Whether it helped is for the gates to say. */
export type Fix = (gate: ProjectGate, failure: Check) => Promise<Check>;

interface JudgeOptions {
  /** How to apply each `onFail`. A gate whose policy is not here just stays red. */
  fixes?: Partial<Record<OnFail, Fix>>;
  /** Whether to skip the remaining gates once one is red for good. */
  stopAtRed?: boolean;
  reuseResults?: boolean;
  /** A reading of the tree that is already under way. */
  reading?: TreeReading | null;
}

export function prepareGates({ project }: Job, gates: readonly GateConfig[]): ProjectGate[] {
  return gates.map((gate) => prepareGate(gate, { base: project.folder, boundary: project.root }));
}

/** Runs a project's gates, through the cache and their fixes, and reports what each found. */
export async function judgeGates(job: Job, gates: ProjectGate[], options: JudgeOptions): Promise<Findings> {
  const { fixes = {}, stopAtRed = false, reuseResults = true } = options;
  const openCache = (reading?: TreeReading | null) =>
    new GateCache(job.project, job.store.greenResults, reading).prepare(gates);
  let cache = await openCache(options.reading);

  const lastFixes = new Map<ProjectGate, Check | undefined>();
  const standings = await settleGates(gates, {
    canFix: ({ onFail }) => fixes[onFail] !== undefined,
    parallel: job.config.parallel,
    isFatal: () => stopAtRed,
    async test(gate) {
      const check =
        reuseResults && cache.isGreen(gate)
          ? { ...passedCheck(gate.name), cached: true }
          : await executeGate(job, gate, cache);
      job.onProgress?.({ type: 'gate-finished', check });
      return { check, passed: check.status === 'pass' };
    },
    async fix(gate, { check }) {
      if (job.signal?.aborted) return false;
      lastFixes.set(gate, await fixes[gate.onFail]?.(gate, check));
      cache = await openCache();
      return true;
    },
  });

  const ranGreen = standings.filter(({ trial }) => trial?.passed && !trial.check.cached);
  await cache.remember(ranGreen.map(({ gate }) => gate));

  return toFindings(
    standings.map(({ gate, trial }) => {
      if (!trial) return skippedCheck(gate.name, 'was not run, as another gate is red');
      return withFix(trial.check, gate, lastFixes.get(gate));
    }),
    job,
  );
}

export function reasonNotToCheck({ config }: Job): string | null {
  if (isDryRun()) return 'this was a dry run';
  return config.mode === 'off' ? 'the mode is off' : null;
}

/** The findings of gates that were not run at all. */
export function notChecked(gates: readonly GateConfig[], why: string): Findings {
  return { checks: notRun(gates), failures: [], gaps: [why], issues: [] };
}

export function notRun(gates: readonly GateConfig[]): Check[] {
  return gates.map(({ name }) => skippedCheck(name, 'was not run'));
}

function withFix(check: Check, { onFail }: ProjectGate, fix: Check | undefined): Check {
  if (!fix) return check;
  const reason = `${check.reason} after ${onFail}`;
  return {
    ...check,
    reason: check.status === 'fail' && fix.status === 'fail' ? `${reason}, which ${fix.reason}` : reason,
  };
}

export function toFindings(checks: Check[], { signal }: Job): Findings {
  const failures = checks
    .filter(({ status }) => status === 'fail')
    .map(({ name, reason }) => `${name} ${reason}`);
  if (!signal?.aborted) return { checks, failures, gaps: [], issues: [] };
  const why = signal.reason instanceof QgateError ? signal.reason.message : 'qgate was interrupted';
  return { checks, failures, gaps: [why], issues: [] };
}

async function executeGate(job: Job, gate: ProjectGate, cache: GateCache): Promise<Check> {
  const { name, cmd, cwd, timeout } = gate;
  cache.forget(gate);
  job.onProgress?.({ type: 'gate-started', name, command: describeCommand(cmd) });
  return checkCommand(job, name, cmd, { cwd, timeoutMs: timeout });
}
