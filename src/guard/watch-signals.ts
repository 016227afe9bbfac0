import { setImmediate } from 'node:timers/promises';
import { GuardError } from '../errors.ts';
import { killRunningCommands } from '../process/process-group.ts';
import type { Guard } from './guard.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Rolls back on SIGINT or SIGTERM, and then lets the signal take its course. */
export function watchSignals(guard: Guard) {
  let isOurs = true;
  let interruption: unknown;
  const unlisten = () => {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals) => {
    if (isOurs) interruption = interrupt(guard, signal);
    unlisten();
    // A program that listens for the signal decides for itself whether to end.
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  // First in line, ahead of a listener that exits.
  for (const signal of SIGNALS) process.prependListener(signal, onSignal);

  return {
    /** Leaves the guard to the caller, or throws if a signal has ended it. A later signal waits for `stop`. */
    async handOver() {
      await deliverSignals();
      isOurs = false;
      if (interruption) throw interruption;
    },
    async stop() {
      await deliverSignals();
      unlisten();
    },
  };
}

function interrupt(guard: Guard, signal: NodeJS.Signals): unknown {
  killRunningCommands();
  try {
    guard.rollBack({ reason: `interrupted by ${signal}` });
    return new GuardError(`The run was interrupted by ${signal}, and rolled back.`);
  } catch (error) {
    return error;
  }
}

/** A signal that came during synchronous work is dropped unless the event loop polls, as it does between these. */
async function deliverSignals(): Promise<void> {
  await setImmediate();
  await setImmediate();
}
