import type { Caller } from '../pipeline/events.ts';
import { ENDING_SIGNALS } from '../process/ending-signals.ts';
import { ProgressView } from './render/progress.ts';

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
