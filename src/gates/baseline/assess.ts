import type { GateConfig } from '../../config/config.ts';
import { parentsOf } from '../../git/raw-path.ts';
import { match } from '../../integrity/collections.ts';
import { quote } from '../../integrity/weakening.ts';
import { changedTests } from '../../reports/changed-tests.ts';
import { isMissedThreshold } from '../../reports/missed-thresholds.ts';
import { type Finding, ownName, type TestResult } from '../../reports/report.ts';
import { createLintPassChecker, createThresholdChecker } from '../../score/built-in-checkers.ts';
import { QualityGate } from '../../score/quality-gate.ts';
import { type Baseline, type GateRun, hasFailed, knownTests, matchById, newFailures } from './gate-run.ts';

/** From here on, a shell's exit codes mean that a program could not run or was killed. */
export const FIRST_CRASH_CODE = 126;

export type Failure = TestResult | Finding;

export interface Assessment {
  /** Why the gate is red; null if it is green. */
  problem: string | null;
  /** Those that count against the change. */
  failures: Failure[];
  excused: number;
}

interface Comparison {
  baseline: Baseline | undefined;
  /** Keeps those of the tests that the change has taken out of the source, or marked there as skipped. */
  removedAmong: (tests: TestResult[]) => Promise<TestResult[]>;
}

/** Judges a run by its reports, and blames it only for what was not failing before. */
export async function assess(gate: GateConfig, now: GateRun, comparison: Comparison): Promise<Assessment> {
  const all = failuresOf(now);
  if (now.invalidReason) return { problem: now.invalidReason, failures: all, excused: 0 };
  if (now.exitCode !== 0 && (all.length === 0 || now.exitCode >= FIRST_CRASH_CODE)) {
    return {
      problem: `exited with code ${now.exitCode}, which its report does not explain`,
      failures: all,
      excused: 0,
    };
  }

  const { baseline } = comparison;
  const findings = all.filter((failure) => 'level' in failure);
  const fresh = [
    ...newFailures(now.tests, knownTests(baseline), { byMessage: baseline?.isMeasured }),
    ...matchById(findings, baseline?.findings ?? []).unmatched,
  ];
  const objection =
    baseline && fresh.length < all.length ? await objectionToExcusing(now, baseline, comparison) : undefined;
  const failures = objection ? all : fresh;
  const excused = all.length - failures.length;

  const testCount = countTests(failures);
  const missCount = failures.filter(isMissedThreshold).length;
  const kind = excused > 0 ? 'new ' : '';
  const problems = [
    ...(testCount > 0 ? [`has ${testCount} ${kind}failing test${testCount === 1 ? '' : 's'}`] : []),
    ...(missCount > 0 ? [`misses ${missCount} coverage threshold${missCount === 1 ? '' : 's'}`] : []),
    ...(await missedLimits(gate, now, {
      errorCount: failures.length - testCount - missCount,
      allErrors: findings.filter((finding) => !isMissedThreshold(finding)).length,
      kind,
    })),
  ];
  if (problems.length === 0) {
    // Findings within maxErrors need no excuse, but they account for the exit code no better than old ones would.
    const doubt = now.exitCode === 0 ? undefined : now.incompleteReason;
    if (doubt)
      return { problem: `exited with code ${now.exitCode}, and ${doubt}`, failures: all, excused: 0 };
    return { problem: null, failures: [], excused };
  }
  const suffix = objection ? `; those that failed before are not excused, since ${objection}` : '';
  return { problem: problems.join(', and ') + suffix, failures, excused };
}

/** Warnings count in a red run if the command says so, or if nothing else explains the exit code. */
export function failuresOf({ exitCode, countsWarnings, tests = [], findings = [] }: GateRun): Failure[] {
  const grave = [...tests.filter(hasFailed), ...findings.filter(({ level }) => level === 'error')];
  const doWarningsCount = exitCode !== 0 && (countsWarnings || grave.length === 0);
  return doWarningsCount ? [...grave, ...findings.filter(({ level }) => level === 'warning')] : grave;
}

function countTests(failures: readonly Failure[]): number {
  return failures.filter((failure) => 'status' in failure).length;
}

async function objectionToExcusing(
  now: GateRun,
  baseline: Baseline,
  { removedAmong }: Comparison,
): Promise<string | undefined> {
  if (now.incompleteReason) return now.incompleteReason;
  if (baseline.invalidReason) return `the run before the change ${baseline.invalidReason}`;
  // Some runners exit with the number of their failures.
  const counted = baseline.exitCode === 0 ? [] : [failuresOf(now).length, phpunitCodeFor(now)];
  if (![0, baseline.exitCode, ...counted].includes(now.exitCode)) {
    return `the exit code is ${now.exitCode} and was ${baseline.exitCode}`;
  }
  if (now.exitCode === 0) return undefined;

  const missing = findMissingTests(baseline.tests, now.tests);
  const removed = new Set(missing.length > 0 ? await removedAmong(missing) : []);
  const [first, ...others] = missing.filter((test) => !removed.has(test));
  if (!first) return undefined;
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  return `${quote(first.name)}${more} did not run, so the run may have stopped early`;
}

/** PHPUnit exits with 2 if any test threw, and with 1 if only assertions failed, so mending a test can change its code. */
function phpunitCodeFor({ tests = [] }: GateRun): number | undefined {
  const failed = tests.filter(hasFailed);
  if (!failed.some(({ file }) => file?.endsWith('.php'))) return undefined;
  return failed.some(({ status }) => status === 'errored') ? 2 : 1;
}

/** The tests that passed before and did not run now. One that runs under another file or group has only moved. */
function findMissingTests(before: TestResult[] = [], now: TestResult[] = []): TestResult[] {
  const ran = ({ status }: TestResult) => status !== 'skipped';
  const changed = changedTests({ before, after: now });
  const { lost } = match(
    changed.before.filter(ran),
    changed.after.filter(ran),
    ({ id }) => id,
    ({ name }) => ownName(name),
  );
  if (lost.length === 0) return [];
  // Go's report lists a test that fails only in its subtests by those alone.
  const parents = new Set(now.filter(hasFailed).flatMap(({ id }) => parentsOf(id)));
  return lost.filter(({ id, status }) => status === 'passed' && !parents.has(id));
}

interface Counts {
  /** Without those excused. */
  errorCount: number;
  allErrors: number;
  kind: string;
}

async function missedLimits(
  { minCoverage, maxErrors }: GateConfig,
  now: GateRun,
  counts: Counts,
): Promise<string[]> {
  const { coveragePercent } = now;
  const { errorCount, allErrors, kind } = counts;
  const limits = new QualityGate().register(createLintPassChecker({ name: 'errors', maxErrors }));
  if (minCoverage !== undefined) {
    limits.register(
      createThresholdChecker({ name: 'coverage', field: 'coveragePercent', minValue: minCoverage }),
    );
  }
  // Old errors use up the allowance, or every change could add that many again.
  const { checks } = await limits.check({ errorCount: errorCount > 0 ? allErrors : 0, coveragePercent });

  const allowance = maxErrors ? `, over the ${maxErrors} that maxErrors allows in all` : '';
  const wording: Record<string, string> = {
    errors: `has ${errorCount} ${kind}finding${errorCount === 1 ? '' : 's'}${allowance}`,
    coverage:
      coveragePercent === undefined
        ? 'has minCoverage, but reported no coverage'
        : `covers ${Math.floor(coveragePercent * 10) / 10}% of lines, under the ${minCoverage}% of minCoverage`,
  };
  return checks.filter(({ pass }) => !pass).map(({ name }) => wording[name] ?? name);
}
