import type { GateConfig } from '../../config/config.ts';
import type { Check } from '../../decision/decision.ts';
import type { OnFail } from '../../errors.ts';
import { QgateError } from '../../errors.ts';
import type { Measurements } from '../../gates/baseline/baselines.ts';
import type { Baseline } from '../../gates/baseline/gate-run.ts';
import { GateCache } from '../../gates/cache/gate-cache.ts';
import type { Prepared } from '../../gates/prepare-gate.ts';
import { prepareGate } from '../../gates/prepare-gate.ts';
import { runWithFixes } from '../../gates/run/run-with-fixes.ts';
import type { Trial } from '../../gates/run/run-with-retries.ts';
import { runWithRetries } from '../../gates/run/run-with-retries.ts';
import type { RawPath } from '../../git/raw-path.ts';
import { describePaths } from '../../git/raw-path.ts';
import { isUntracked } from '../../git/status.ts';
import type { TreeState } from '../../git/tree-state.ts';
import { readTree, rereadTree } from '../../git/tree-state.ts';
import { describeCommand } from '../../process/describe.ts';
import { isDryRun } from '../../process/environment.ts';
import { passedCheck, skippedCheck } from '../check-command.ts';
import type { Findings } from '../evidence.ts';
import { combine } from '../evidence.ts';
import type { Job } from '../job.ts';

export const NO_GATES =
  'no gate is configured; add one to qgate.yaml, or if there is no such file, run `qgate init`';

export type ProjectGate = Prepared<GateConfig>;

/** Tries to mend a red gate, and reports on its own command. Whether it helped is for the gates to say. */
export type Fix = (gate: ProjectGate, failure: Check) => Promise<Check>;

export interface JudgeOptions {
  /** How to apply each `onFail`. A gate whose policy is not here just stays red. */
  fixes?: Partial<Record<OnFail, Fix>>;
  /** What a gate showed before the change. Its failures then are excused. */
  pastOf?: (gate: ProjectGate) => Baseline | undefined;
  /** Whether to skip the remaining gates once one is red for good. */
  stopAtRed?: boolean;
  reuseResults?: boolean;
  /** The tree as it stands, if that has just been read. */
  reading?: TreeState | null;
}

export interface Judged {
  findings: Findings;
  measurements: Measurements;
  /** The tree as the gates left it. */
  reading: TreeState | null;
  /** The files that changed under the gates, since their last fix. */
  rewritten: RawPath[];
  /** The gate that no other ran after or beside. */
  lastRun: ProjectGate | undefined;
}

export function prepareGates({ project }: Job, gates: readonly GateConfig[]): ProjectGate[] {
  return gates.map((gate) => prepareGate(gate, { base: project.folder, boundary: project.root }));
}

/** Runs a project's gates, through the cache and their fixes, and reports what each found. */
export async function runProjectGates(
  job: Job,
  gates: ProjectGate[],
  options: JudgeOptions,
): Promise<Judged> {
  const { pastOf, fixes = {}, stopAtRed = false, reuseResults = true } = options;
  const openCache = async (reading?: TreeState | null) =>
    new GateCache(job, reading ?? (await readTree(job.project.root))).prepare(gates);
  let cache = await openCache(options.reading);

  const lastFixes = new Map<ProjectGate, Check | undefined>();
  const standings = await runWithFixes(gates, {
    canFix: ({ onFail }) => fixes[onFail] !== undefined,
    parallel: job.config.parallel,
    isFatal: () => stopAtRed,
    async test(gate) {
      let trial: Trial;
      if (reuseResults && cache.isGreen(gate)) {
        trial = {
          check: { ...passedCheck(gate.name), cached: true },
          measurement: cache.measurementOf(gate),
        };
      } else {
        cache.forget(gate);
        job.onProgress?.({ type: 'gate-started', name: gate.name, command: describeCommand(gate.cmd) });
        trial = await runWithRetries(job, gate, pastOf?.(gate));
      }
      job.onProgress?.({ type: 'gate-finished', check: trial.check });
      return { ...trial, passed: trial.check.status === 'pass' };
    },
    async fix(gate, { check }) {
      if (job.signal?.aborted) return false;
      lastFixes.set(gate, await fixes[gate.onFail]?.(gate, check));
      cache = await openCache();
      return true;
    },
  });

  const ran = standings.flatMap(({ gate, trial }) =>
    trial && !trial.check.cached ? [{ gate, ...trial }] : [],
  );
  const reread = cache.reading && ran.length > 0 ? await rereadTree(cache.reading).catch(() => null) : null;
  for (const { gate, passed, check, measurement } of ran) {
    // A pass that needed an excuse or a retry is no green result.
    if (reread && passed && measurement && !check.excused && !check.flaky)
      await cache.remember(gate, measurement, reread);
  }

  const checks = standings.map(({ gate, trial }) =>
    trial
      ? { ...withFix(trial.check, gate, lastFixes.get(gate)), gate: true as const }
      : skippedCheck(gate.name, 'was not run, as another gate is red'),
  );
  const measured = standings.flatMap(({ gate, trial }) =>
    trial?.measurement ? [[gate.name, trial.measurement] as const] : [],
  );
  return {
    findings: toFindings(checks, job),
    measurements: new Map(measured),
    reading: ran.length > 0 ? (reread?.later ?? null) : cache.reading,
    rewritten: reread?.rewritten ?? [],
    lastRun: job.config.parallel && ran.length > 1 ? undefined : ran.at(-1)?.gate,
  };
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

const CURE = 'have the gates leave them alone, or git ignore them';

/**
 * Judges a working tree that stays as the gates leave it. A file that is rewritten while they run, as by a code
 * generator, has not passed those that ran earlier, so they run once more.
 */
export async function runUntilStable(job: Job, gates: ProjectGate[], options: JudgeOptions): Promise<Judged> {
  const first = await runProjectGates(job, gates, options);
  const { failures, gaps } = first.findings;
  const outdated = gates.filter((gate) => gate !== first.lastRun);
  if (first.rewritten.length === 0 || outdated.length === 0 || failures.length + gaps.length > 0)
    return first;

  const { reading } = first;
  const second = await runProjectGates(job, outdated, { ...options, reading, fixes: {} });
  const latest = new Map(
    [...first.findings.checks, ...second.findings.checks].map((each) => [each.name, each]),
  );
  // An untracked file that changes each time is some gate's own output.
  const unsettled = second.rewritten.filter((path) => !reading || !isUntracked(reading.status, path));
  const findings = combine(
    toFindings([...latest.values()], job),
    unsettled.length > 0
      ? { gaps: [`${describePaths(unsettled)} changed each time the gates ran; ${CURE}`] }
      : {
          notes: [
            `Gates ran again, as ${describePaths(first.rewritten)} changed under them. To save that time, ${CURE}.`,
          ],
        },
  );
  return { ...second, findings, measurements: new Map([...first.measurements, ...second.measurements]) };
}
