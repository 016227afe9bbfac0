import { messageOf } from '../errors.ts';
import { LONGEST_TIMER_MS } from '../util/time.ts';
import {
  type Checker,
  type CheckerVerdict,
  clampScore,
  isFiniteNumber,
  type QualityCheck,
} from './checker.ts';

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

// A malformed answer fails. Skipped, it would let the other checkers carry the gate.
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
