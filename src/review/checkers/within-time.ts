import { type Context, createContext, Script } from 'node:vm';
import { hasCode } from '../../errors.ts';
import { LONGEST_TIMER_MS } from '../../util/time.ts';

const DEFAULT_LIMIT_MS = 2000;

let runner: { script: Script; context: Context } | undefined;

/** Runs code that matches a user's regular expression. No timer can stop one that backtracks, but `vm` can. */
export function withinTime<T>(work: () => T, limitMs = DEFAULT_LIMIT_MS): T {
  runner ??= { script: new Script('work()'), context: createContext() };
  const { script, context } = runner;
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.min(Math.ceil(limitMs), LONGEST_TIMER_MS) });
  } catch (cause) {
    if (!hasCode(cause, 'ERR_SCRIPT_EXECUTION_TIMEOUT')) throw cause;
    const advice = 'look in the pattern for a repeat inside a repeat, such as (a+)+';
    throw new Error(`timed out after ${limitMs} ms; ${advice}`, { cause });
  } finally {
    context.work = undefined;
  }
}
