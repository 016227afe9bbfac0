export { ConfigError, GateError, GuardError } from './errors.ts';
export { isDryRun } from './process/dry-run.ts';
