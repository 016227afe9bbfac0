import { messageOf } from '../errors.ts';
import { LONGEST_TIMER_MS } from '../util/time.ts';

export const QUALITY_CHECK_RESULT = Object.freeze({ PASS: 'pass', FAIL: 'fail', SKIP: 'skip' } as const);

/** What a checker answers. */
export interface CheckerVerdict {
  pass: boolean;
  /** Clamped to between 0 and 1. */
  score: number;
  reason?: string;
  /** What backs the reason up, such as the end of what a command printed. */
  output?: string;
}

/** What any checker may set. */
export interface CheckerSettings {
  name?: string;
  /** Its share of a weighted mean. Defaults to 1. */
  weight?: number;
  description?: string;
  tags?: readonly string[];
  /** If it fails or crashes, so does the gate, whatever the score. */
  required?: boolean;
  /** Milliseconds after which it counts as crashed, and its signal is aborted. */
  timeout?: number;
}

/** A function that scores a result. */
export interface Checker<Result = unknown, Context = unknown> extends CheckerSettings {
  name: string;
  fn: (
    result: Result,
    context: Context,
    call: { signal: AbortSignal },
  ) => CheckerVerdict | Promise<CheckerVerdict>;
}

/** What one checker found. A checker that crashed has the status `skip`. */
export interface QualityCheck {
  name: string;
  status: (typeof QUALITY_CHECK_RESULT)[keyof typeof QUALITY_CHECK_RESULT];
  pass: boolean;
  score: number;
  weight: number;
  reason: string;
  output?: string;
}

/**
 * Says whether a value is a checker and, if not, why.
 *
 * @example
 * validateQualityChecker({ name: 'x' }); // { valid: false, reason: 'fn must be a function' }
 */
export function validateQualityChecker(checker: unknown): { valid: true } | { valid: false; reason: string } {
  const reason = faultOf(checker);
  return reason === undefined ? { valid: true } : { valid: false, reason };
}

function faultOf(checker: unknown): string | undefined {
  if (typeof checker !== 'object' || checker === null)
    return 'a checker must be an object with a name and a fn';
  const { name, fn, weight, tags, required, timeout } = checker as Record<string, unknown>;
  if (typeof name !== 'string' || name.trim() === '') return 'name must be a string that is not empty';
  if (typeof fn !== 'function') return 'fn must be a function';
  if (weight != null && !(isFiniteNumber(weight) && weight >= 0)) return 'weight must be a number, 0 or more';
  if (tags != null && !isStringList(tags)) return 'tags must be a list of strings';
  if (required != null && typeof required !== 'boolean') return 'required must be true or false';
  if (timeout != null && !(isFiniteNumber(timeout) && timeout > 0)) {
    return 'timeout must be a positive number of milliseconds';
  }
  return undefined;
}

export function isFiniteNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

export function isStringList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

export function clampScore(score: number): number {
  return Math.min(1, Math.max(0, score));
}

/** Runs one checker. It never rejects: a crash, a time-out or a cancellation is a skipped check. */
export async function runChecker<Result, Context>(
  checker: Checker<Result, Context>,
  result: Result,
  context: Context,
  signal: AbortSignal | undefined,
): Promise<QualityCheck> {
  const { name, weight = 1, timeout } = checker;
  // Making a controller costs more than most checkers do, so it waits until one is asked for.
  let controller: AbortController | undefined;
  const ownController = () => (controller ??= new AbortController());
  const call = {
    get signal() {
      return ownController().signal;
    },
  };

  let timer: ReturnType<typeof setTimeout> | undefined;
  let cancel = () => {};
  try {
    signal?.throwIfAborted();
    const verdict = await new Promise<CheckerVerdict>((resolve, reject) => {
      const stop = (reason: unknown) => {
        reject(reason);
        ownController().abort(reason);
      };
      cancel = () => stop(signal?.reason);
      signal?.addEventListener('abort', cancel);
      if (timeout !== undefined) {
        timer = setTimeout(
          () => stop(new Error(`timed out after ${timeout} ms`)),
          Math.min(timeout, LONGEST_TIMER_MS),
        );
      }
      Promise.resolve(checker.fn(result, context, call)).then(resolve, reject);
    });
    return { name, ...readVerdict(verdict), weight };
  } catch (error) {
    return {
      name,
      status: 'skip',
      pass: false,
      score: 0,
      reason: `could not check: ${messageOf(error)}`,
      weight,
    };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}

// A malformed verdict fails. If it were skipped, the other checkers alone could pass the gate.
function readVerdict(verdict: Partial<CheckerVerdict> | undefined): Omit<QualityCheck, 'name' | 'weight'> {
  const { pass, score, reason, output } = verdict ?? {};
  const given = typeof reason === 'string' ? reason : '';
  if (typeof pass === 'boolean' && isFiniteNumber(score)) {
    const evidence = typeof output === 'string' && output !== '' && { output };
    return { status: pass ? 'pass' : 'fail', pass, score: clampScore(score), reason: given, ...evidence };
  }
  const fault = isFiniteNumber(score) ? 'its pass is not true or false' : 'its score is not a finite number';
  return { status: 'fail', pass: false, score: 0, reason: given ? `${given} (${fault})` : fault };
}
