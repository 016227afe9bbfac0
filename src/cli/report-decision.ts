import type { Decision, Outcome } from '../decision/decision.ts';
import type { Caller } from '../pipeline/events.ts';
import { ENDING_SIGNALS } from '../process/ending-signals.ts';
import type { OutputOptions } from './print.ts';
import { printResult } from './print.ts';
import { renderDecision } from './render/decision.ts';
import { ProgressView } from './render/progress.ts';

/** Bad usage, configuration or input. */
export const EXIT_REFUSED = 2;

const BY_OUTCOME: Record<Outcome, number> = {
  pass: 0,
  suggest: 0,
  block: 1,
  approval: 3,
  released: 4,
  unverified: 4,
};

export function exitCodeOf({ outcome, enforced }: Decision): number {
  return enforced ? BY_OUTCOME[outcome] : 0;
}

/** Has the engine make a decision, prints it, and exits by it. */
export async function reportDecision(
  options: OutputOptions,
  work: (caller: Caller) => Promise<Decision>,
): Promise<void> {
  printDecision(await withCaller(work), options);
}

export function printDecision(decision: Decision, options: OutputOptions): void {
  printResult(decision, options, renderDecision);
  process.exitCode = exitCodeOf(decision);
}

/** Calls the engine and shows its progress. A signal asks it to wind up. */
export function withCaller<T>(work: (caller: Caller) => Promise<T>): Promise<T> {
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => interruption.abort(signal);
  for (const signal of ENDING_SIGNALS) process.on(signal, interrupt);
  // Once the output is flushed, die of the signal: only that tells a shell's loop to stop too.
  process.once('beforeExit', () => {
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt);
    if (interruption.signal.aborted) process.kill(process.pid, interruption.signal.reason);
    // Left to itself, Node would first take its heap apart.
    else process.exit();
  });

  const view = new ProgressView(process.stderr);
  const caller: Caller = {
    cwd: process.cwd(),
    signal: interruption.signal,
    onProgress: (progress) => view.show(progress),
  };
  return work(caller).finally(() => view.close());
}
