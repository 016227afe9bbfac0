import type { Decision } from '../decision/decision.ts';
import type { Caller } from '../engine/progress.ts';
import { exitCodeOf } from './exit-codes.ts';
import { type OutputOptions, printResult } from './print.ts';
import { renderDecision } from './render/decision.ts';
import { ProgressView } from './render/progress.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Shows the engine's progress, then prints its decision and exits by it. A signal asks the engine to wind up. */
export async function reportDecision(
  options: OutputOptions,
  work: (caller: Caller) => Promise<Decision>,
): Promise<void> {
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => interruption.abort(signal);
  for (const signal of SIGNALS) process.on(signal, interrupt);

  const view = new ProgressView(process.stderr);
  const decision = await work({
    cwd: process.cwd(),
    signal: interruption.signal,
    onProgress: (progress) => view.show(progress),
  }).finally(() => view.close());

  printResult(decision, options, renderDecision);
  process.exitCode = exitCodeOf(decision);

  // Once the output is flushed, die of the signal: only that tells a shell's loop to stop too.
  process.once('beforeExit', () => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (interruption.signal.aborted) process.kill(process.pid, interruption.signal.reason);
  });
}
