import { qgateHome } from '../../config/home.ts';
import { failedCheck, passedCheck, skippedCheck } from '../../decision/checks.ts';
import type { Check } from '../../decision/decision.ts';
import { describeEnding } from '../../process/describe.ts';
import type { Environment } from '../../process/environment.ts';
import { type CommandResult, runCommand } from '../../process/run-command.ts';
import { secretHider } from '../../process/secrets.ts';
import { CommandLog } from '../../store/command-log.ts';
import type { Store } from '../../store/store.ts';
import { DAY_MS } from '../../util/time.ts';
import type { Assessment, Failure } from '../baseline/assess.ts';
import {
  type Baseline,
  compareWithBase,
  type GateRun,
  hasFailed,
  hasNoPassingTest,
  knownTests,
  matchById,
  newFailures,
} from '../baseline/gate-run.ts';
import { compareWithLeft, type LeftRed } from '../baseline/left-red.ts';
import { symptomOf } from '../baseline/symptom.ts';
import { gateKey, type ProjectGate } from '../project-gate.ts';
import { describeFailures, describeOutput, spellOutFailures } from './describe-failures.ts';
import type { ReadRun } from './read-reports.ts';
import { type WrittenReports, watchReports } from './report-files.ts';
import { hasSelectedNone, withBase } from './selected-tests.ts';

const FLAKES_NAMED = 5;
const EXCUSED_NAMED = 20;

/** What a gate's run needs of the work that it is part of. */
interface RunContext {
  /** Names the log. */
  id: string;
  store: Store;
  signal?: AbortSignal;
  env?: Environment;
}

export interface GateOutcome {
  check: Check;
  /** Absent if the run was cancelled, or the gate was not needed. */
  run?: GateRun;
  /** The ids of the tests that fail, and that a baseline shows not to have failed so before. */
  broken?: string[];
  /** Those that no baseline excuses. */
  failures?: Failure[];
  /** Whether it is red for no listed reason, and a measurement of the base showed just the same. */
  isAsOnBase?: boolean;
}

/** What is known from before the change. Only a red gate asks, since the answer may have to be measured. */
interface Background {
  /** Gives the failures that the gate may excuse. */
  findBaseline?: (run: GateRun) => Promise<Baseline | undefined>;
  /** Gives those that are not excused, but that the change is not to answer for either. */
  findLeftRed?: () => Promise<LeftRed | undefined>;
}

interface RunOptions extends Background {
  rerunsFailedTests?: boolean;
  /** The commit for `$QGATE_BASE`. Without one the variable is unset, and the gate is to run all its tests. */
  base?: string;
}

/** Runs a gate, again if it is red and has `retries`, and blames it only for what its baseline does not excuse. */
export async function runWithRetries(
  context: RunContext,
  gate: ProjectGate,
  options: RunOptions = {},
): Promise<GateOutcome> {
  const first = await runOnce(context, gate, options);
  let durationMs = first.check.durationMs;
  if (first.check.status !== 'fail') return first;

  const failed = first.failures.filter((failure) => 'status' in failure);
  const retries = gate.retries ?? (options.rerunsFailedTests && failed.length > 0 ? 1 : 0);
  for (let retry = 1; retry <= retries; retry++) {
    const { check, run } = await runOnce(context, gate, options);
    durationMs += check.durationMs;
    if (check.status === 'skip') break;
    // A test that is merely absent the second time has not passed.
    const passed = run?.tests?.filter(({ status }) => status === 'passed') ?? [];
    if (check.status === 'pass' && matchById(failed, passed).unmatched.length === 0) {
      const flaky = failed.length > 0 ? failed.map(({ name }) => name) : [gate.name];
      const named = countFlakes(context.store, gate, flaky).slice(0, FLAKES_NAMED);
      const reason = `${check.reason} on retry ${retry}; flaky: ${named.join(', ')}`;
      return { check: { ...check, reason, durationMs, flaky }, run };
    }
  }
  return { ...first, check: { ...first.check, durationMs } };
}

/** Counts another flake of these tests, and names each with how often it has flaked. */
function countFlakes(store: Store, gate: ProjectGate, tests: readonly string[]): string[] {
  const flakes = store.records<Record<string, number>>('flaky', 90 * DAY_MS);
  const counts = new Map(Object.entries(flakes.get(gateKey(gate)) ?? {}));
  for (const test of new Set(tests)) counts.set(test, (counts.get(test) ?? 0) + 1);
  flakes.set(gateKey(gate), Object.fromEntries(counts));
  return tests.map((test) => (counts.get(test) === 1 ? test : `${test} (${counts.get(test)} times now)`));
}

async function runOnce(
  { id, signal, env }: RunContext,
  gate: ProjectGate,
  { findBaseline, findLeftRed, base }: RunOptions,
): Promise<GateOutcome & Pick<Assessment, 'failures'>> {
  const { label, cwd, timeout, project } = gate;
  const log = new CommandLog(qgateHome(), `${id}-${label}`, gate.cmd);
  const reports = await watchReports(gate);
  try {
    const ended = await runCommand(withBase(reports.command, base), {
      cwd,
      timeoutMs: timeout,
      env: { QGATE_SLOT: '0', ...env, ...reports.env, QGATE_BASE: base },
      signal,
      onOutput: (chunk) => {
        log.write(chunk);
        reports.observe(chunk);
      },
    });
    const diverted = reports.divertedOutput();
    if (diverted) log.write(diverted);
    const result = diverted
      ? { ...ended, output: ended.output + secretHider(gate.cmd)(`${diverted}`) }
      : ended;
    const { ending, output, durationMs } = result;
    if (ending.kind === 'cancelled') {
      const check = skippedCheck(label, describeEnding(result), 'interrupted');
      return { check: { ...check, durationMs, log: log.keep() }, failures: [] };
    }

    const written = reports.collect();
    const isPartial = base === undefined ? undefined : true;
    const { run, assessAgainst } = await readRun(gate, result, written, isPartial);
    if (isPartial && hasSelectedNone(result, run, written.hasFresh)) {
      log.discard();
      const check = skippedCheck(label, 'was not needed, as it selected no test', 'not-needed');
      return { check: { ...check, durationMs }, failures: [] };
    }
    const alone = await assessAgainst();
    const missing =
      alone.problem === null
        ? undefined
        : (await import('../missing-dependencies.ts')).blameMissingDependencies(gate, output);
    // The base would lack them too, and the gate would then seem to have been red before.
    if (missing) {
      const reason = `cannot run, as no dependencies are installed: ${missing.cure} in ${missing.folder}`;
      const shown = describeOutput(output, { root: project.root ?? project.folder, cwd });
      const check: Check = { ...failedCheck(label, reason), ...shown, cause: 'no-dependencies', durationMs };
      const run = { exitCode: result.exitCode, invalidReason: 'had no dependencies installed' };
      return { check: { ...check, log: log.keep() }, run, failures: [] };
    }
    // A gate that hung would only hang on the base too.
    const isExcusable = alone.problem !== null && ending.kind !== 'timed-out';
    const baseline = isExcusable ? await findBaseline?.(run) : undefined;
    const { problem, failures, excused } = baseline ? await assessAgainst(baseline) : alone;
    const excuse = excused > 0 ? `, with ${excused} known failure${excused === 1 ? '' : 's'} excused` : '';
    const details = {
      durationMs,
      ...(excused > 0 && { excused, excusedTests: namesOfExcused(run, failures) }),
    };
    if (problem === null) {
      log.discard();
      const check =
        baseline && excused > 0 && [baseline, run].every(hasNoPassingTest)
          ? skippedCheck(
              label,
              'cannot judge the change, as every test fails both with and without the change',
              'inconclusive',
            )
          : { ...passedCheck(label), reason: `passed${excuse}` };
      return { check: { ...check, ...details }, run, failures };
    }
    const isListed = failures.length > 0;
    const folders = { root: project.root ?? project.folder, cwd };
    const symptom = isListed ? undefined : symptomOf(result, folders.root);
    if (isListed) log.write(Buffer.from(spellOutFailures(failures)));
    const { own, isLeftRed } = compareWithLeft({ ...run, symptom, failures }, await findLeftRed?.());
    const reason = problem + (isListed ? excuse : compareWithBase(baseline, symptom));
    const leftCount = failures.length - own.length;
    const leftReason = isListed
      ? `still has ${leftCount} failure${leftCount === 1 ? '' : 's'} from before this change that cannot be excused${excuse}`
      : `${problem}, just as before this change`;
    const check: Check = {
      ...failedCheck(
        label,
        leftCount > 0 ? `${reason}, of which ${leftCount} came before this change` : reason,
      ),
      ...(ending.kind === 'timed-out' && { cause: 'timed-out' }),
      ...(isLeftRed && skippedCheck(label, leftReason, 'left-red')),
      ...details,
      ...(isListed
        ? describeFailures(isLeftRed ? failures : own, output, folders)
        : describeOutput(output, folders)),
      log: log.keep(),
    };
    const isAsOnBase = symptom !== undefined && baseline?.isMeasured && baseline.symptom === symptom;
    const fresh = baseline && !baseline.invalidReason ? newFailures(run.tests, knownTests(baseline)) : [];
    return { check, run: { ...run, symptom }, failures, isAsOnBase, broken: fresh.map(({ id }) => id) };
  } finally {
    reports.dispose();
  }
}

function namesOfExcused({ tests = [] }: GateRun, failures: readonly Failure[]): string[] | undefined {
  const names = matchById(tests.filter(hasFailed), failures).unmatched.map(({ name }) => name);
  return names.length > 0 ? names.slice(0, EXCUSED_NAMED) : undefined;
}

/** Goes by the reports if the command left sound ones, and otherwise by how it ended. */
async function readRun(
  gate: ProjectGate,
  result: CommandResult,
  written: WrittenReports,
  isPartial: boolean | undefined,
): Promise<ReadRun> {
  const { ending, exitCode } = result;
  const { files, invalidReason } = written;
  const hasExited = ending.kind === 'exited';
  if (hasExited && (files.length > 0 || invalidReason)) {
    const { readReports } = await import('./read-reports.ts');
    const read = await readReports(gate, result, written, isPartial);
    if (read) return read;
  }
  const problem = [exitCode !== 0 && describeEnding(result), hasExited && invalidReason]
    .filter(Boolean)
    .join(', and ');
  return {
    run: { exitCode, isPartial, invalidReason: hasExited ? invalidReason : problem },
    assessAgainst: async () => ({ problem: problem || null, failures: [], excused: 0 }),
  };
}
