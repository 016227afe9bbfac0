export { ConfigError, GateError, GuardError } from './errors.ts';
export type { Gate, GateEvent, GateResult, RunGatesOptions } from './gates/gate.ts';
export { type LoadGatesOptions, loadGates, mergeGates } from './gates/load-gates.ts';
export { runGate, runGates } from './gates/run-gates.ts';
export { isDryRun } from './process/dry-run.ts';
