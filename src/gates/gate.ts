import type { OnFail } from '../errors.ts';
import type { Command } from '../process/run-command.ts';

export const DEFAULT_GATE_TIMEOUT_MS = 30 * 60_000;

/** A command that must exit 0, and what to do when it does not. */
export interface Gate extends GatePolicy {
  name: string;
  cmd: Command;
  /** Defaults to `repo`, or else the current folder. A relative path starts there too. */
  cwd?: string;
  /** Defaults to `rollback`, which fails at once. */
  onFail?: OnFail;
  autofixCmd?: Command;
  /** Milliseconds for each command. Defaults to 30 minutes. */
  timeout?: number;
}

/** Settings that may be given for all gates at once. A gate's own win. */
export interface GatePolicy {
  /** Asks an agent to mend the failure. Return true to have the gates run again. */
  resumeFix?: (output: string, gate: Gate, attempt: number) => boolean | Promise<boolean>;
  /** Defaults to 1. */
  maxResumeAttempts?: number;
  /** What a gate that stays red does. Defaults to `throw`. */
  onExhausted?: 'throw' | 'return-fail';
  onEvent?: (event: GateEvent) => unknown;
}

export interface RunGatesOptions extends GatePolicy {
  /** Runs the gates side by side. Fixes still run one at a time, while no gate does. */
  parallel?: boolean;
  /** The folder that every gate's `cwd` must lie inside. */
  repo?: string;
}

export interface GateResult {
  name: string;
  passed: boolean;
  /** One, plus one for each fix of this gate. */
  attempts: number;
  output: string;
  autofixed?: boolean;
  resumeFixed?: boolean;
  dryRun?: boolean;
  /** Only on a failure, as is `timedOut`. */
  exitCode?: number;
  timedOut?: boolean;
}

export type GateEvent = { event: 'gate'; type: 'gate'; ts: string; name: string } & (
  | { status: 'pass'; attempts: number; autofixed?: boolean; resumeFixed?: boolean }
  | { status: 'fail'; exitCode: number; autofixFailed?: boolean }
);
