import { ConfigError, GateError } from '../../errors.ts';
import { describeCommand, describeEnding } from '../../process/describe.ts';
import { isDryRun } from '../../process/environment.ts';
import { usefulEnd } from '../../process/plain-text.ts';
import { type Command, type CommandResult, runCommand } from '../../process/run-command.ts';
import type { Checker, CheckerSettings } from '../../score/checker.ts';
import type { Gate, GateEvent, GateResult, RunGatesOptions } from '../gate.ts';
import { type Prepared, prepareGate, refusal } from '../prepare-gate.ts';
import { type GateStanding, runWithFixes } from './run-with-fixes.ts';

type ReadyGate = Prepared<Gate> & { asGiven: Gate };
type CommandTrial = CommandResult & { passed: boolean };

/**
 * Runs one gate and applies its `onFail`. Throws a `GateError` if it stays red.
 *
 * @example
 * await runGate({ name: 'fmt', cmd: 'cargo fmt --check', onFail: 'autofix', autofixCmd: 'cargo fmt' });
 */
export async function runGate(gate: Gate, options: RunGatesOptions = {}): Promise<GateResult> {
  const [result] = await runGates([gate], options);
  return result as GateResult;
}

/**
 * Runs gates in order, or side by side, and throws a `GateError` for the first that stays red.
 * After any fix, those that had passed run again.
 *
 * @example
 * await runGates([{ name: 'lint', cmd: 'npm run lint' }, { name: 'test', cmd: ['npm', 'test'] }], { repo });
 */
export async function runGates(gates: readonly Gate[], options: RunGatesOptions = {}): Promise<GateResult[]> {
  if (!Array.isArray(gates)) throw new ConfigError('runGates takes a list of gates. For one, call runGate.');
  const ready = gates.map((gate) => prepare(gate, options));
  if (isDryRun()) {
    return ready.map(({ name }) => ({ name, passed: true, attempts: 1, output: '[dry run]', dryRun: true }));
  }

  const failedAutofixes = new Map<ReadyGate, CommandTrial>();
  const announced = new Map<ReadyGate, boolean>();
  const standings = await runWithFixes(ready, {
    parallel: options.parallel ?? false,
    isFatal: throwsWhenRed,
    async test(gate) {
      const trial = await execute(gate.cmd, gate);
      const autofix = failedAutofixes.get(gate);
      failedAutofixes.delete(gate);
      // Some fixers exit 1 when they have fixed something, so the gate has the last word.
      return trial.passed || !autofix ? trial : { ...autofix, output: trial.output + autofix.output };
    },
    async fix(gate, failure, attempt) {
      if (gate.onFail !== 'autofix' || !gate.autofixCmd) {
        return Boolean(await gate.resumeFix?.(failure.output, gate.asGiven, attempt));
      }
      const autofix = await execute(gate.autofixCmd, gate);
      if (!autofix.passed) failedAutofixes.set(gate, autofix);
      return true;
    },
    onSettled(standing, trial) {
      if (announced.get(standing.gate) === trial.passed) return;
      announced.set(standing.gate, trial.passed);
      void announce(standing.gate, toEvent(toResult(standing, trial), standing.gate));
    },
  });

  const fatal = standings.find(({ gate, trial, fixesLeft }) => {
    return trial?.passed === false && fixesLeft === 0 && throwsWhenRed(gate);
  });
  if (fatal?.trial) throw toError(fatal, fatal.trial);
  return standings.flatMap((standing) => (standing.trial ? [toResult(standing, standing.trial)] : []));
}

function prepare(asGiven: Gate, options: RunGatesOptions): ReadyGate {
  if (typeof asGiven !== 'object' || asGiven === null) {
    throw new ConfigError(`A gate is an object with a name and a cmd, not ${String(asGiven)}.`);
  }
  const gate = {
    ...asGiven,
    resumeFix: asGiven.resumeFix ?? options.resumeFix,
    maxResumeAttempts: asGiven.maxResumeAttempts ?? options.maxResumeAttempts,
    onExhausted: asGiven.onExhausted ?? options.onExhausted,
    onEvent: asGiven.onEvent ?? options.onEvent,
    asGiven,
  };
  if (gate.onFail === 'resume-fix' && typeof gate.resumeFix !== 'function') {
    throw refusal(gate, 'onFail is resume-fix, so give a resumeFix function, on the gate or in the options.');
  }
  return prepareGate(gate, { base: options.repo ?? process.cwd(), boundary: options.repo });
}

function throwsWhenRed(gate: ReadyGate): boolean {
  return gate.onExhausted !== 'return-fail';
}

async function execute(command: Command, { cwd, timeout }: ReadyGate): Promise<CommandTrial> {
  const result = await runCommand(command, { cwd, timeoutMs: timeout });
  return { ...result, passed: result.exitCode === 0 };
}

function toResult({ gate, fixes }: GateStanding<ReadyGate, CommandTrial>, trial: CommandTrial): GateResult {
  const result = { name: gate.name, passed: trial.passed, attempts: fixes + 1, output: trial.output };
  if (!trial.passed)
    return { ...result, exitCode: trial.exitCode, timedOut: trial.ending.kind === 'timed-out' };
  if (fixes === 0) return result;
  return gate.onFail === 'autofix' ? { ...result, autofixed: true } : { ...result, resumeFixed: true };
}

function toEvent(
  { name, attempts, exitCode, autofixed, resumeFixed }: GateResult,
  gate: ReadyGate,
): GateEvent {
  const header = { event: 'gate', type: 'gate', ts: new Date().toISOString(), name } as const;
  return exitCode === undefined
    ? {
        ...header,
        status: 'pass',
        attempts,
        ...(autofixed && { autofixed }),
        ...(resumeFixed && { resumeFixed }),
      }
    : { ...header, status: 'fail', exitCode, ...(gate.onFail === 'autofix' && { autofixFailed: true }) };
}

async function announce({ onEvent }: ReadyGate, event: GateEvent): Promise<void> {
  try {
    await onEvent?.(event);
  } catch {
    // An observer has no say in the result.
  }
}

function toError({ gate, fixes }: GateStanding<ReadyGate, CommandTrial>, trial: CommandTrial): GateError {
  const afterFix = fixes > 0 ? ` is still red after ${gate.onFail}: it` : '';
  return new GateError(`Gate "${gate.name}"${afterFix} ${describeEnding(trial)}.`, {
    gate: gate.name,
    exitCode: trial.exitCode,
    output: trial.output,
    onFail: gate.onFail,
  });
}

/**
 * A checker that runs a gate's command and scores 1 or 0. It applies no fix, and it is `required` unless
 * told otherwise, so that no mean outvotes a red command.
 *
 * @example
 * gate.register(gateChecker({ name: 'test', cmd: 'npm test' }));
 */
export function gateChecker(gate: Gate, settings: Omit<CheckerSettings, 'timeout'> = {}): Checker {
  const { name, cmd, cwd, timeout } = prepareGate(gate, { base: process.cwd() });
  return {
    ...settings,
    name: settings.name ?? name,
    description: settings.description ?? describeCommand(cmd),
    required: settings.required ?? true,
    async fn(_result, _context, call) {
      if (isDryRun()) throw new Error('this was a dry run');
      const result = await runCommand(cmd, { cwd, timeoutMs: timeout, signal: call?.signal });
      const reason = describeEnding(result);
      if (result.exitCode === 0) return { pass: true, score: 1, reason };
      return { pass: false, score: 0, reason, output: usefulEnd(result.output) };
    },
  };
}
