import type { Decision, Outcome } from '../decision/decision.ts';
import type { Caller } from '../pipeline/events.ts';
import { ENDING_SIGNALS } from '../process/ending-signals.ts';
import { type OutputOptions, printResult } from './print.ts';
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

export function exitCodeOf({ outcome, enforced }: Pick<Decision, 'outcome' | 'enforced'>): number {
  return enforced ? BY_OUTCOME[outcome] : 0;
}

/** A batch exits with the first of 1, 4 and 3 that any of its decisions earned. */
export function exitCodeOfBatch(earned: ReadonlySet<number>): number {
  return [1, 4, 3].find((code) => earned.has(code)) ?? 0;
}

/** Runs a workflow, prints its decision, and sets the exit code from the outcome. */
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

/** Runs a workflow and shows its progress. SIGINT, SIGTERM or SIGHUP aborts it, and lets it clean up first. */
export function withCaller<T>(work: (caller: Caller) => Promise<T>): Promise<T> {
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => interruption.abort(signal);
  for (const signal of ENDING_SIGNALS) process.on(signal, interrupt);
  // Raise the signal again once the output is flushed: a shell stops its loop only if its child died of one.
  process.once('beforeExit', () => {
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt);
    if (interruption.signal.aborted) process.kill(process.pid, interruption.signal.reason);
    // An explicit exit is faster, since Node then skips freeing its heap.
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
