import type { Decision } from '../decision/decision.ts';
import type { Caller } from '../pipeline/events.ts';
import { exitCodeOf } from './exit-codes.ts';
import { type OutputOptions, printResult } from './print.ts';
import { renderDecision } from './render/decision.ts';
import { withCaller } from './with-caller.ts';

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
