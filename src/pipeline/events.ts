import type { Check } from '../decision/decision.ts';

/** What the pipeline is doing, for an entry point to show. */
export type Progress =
  | { type: 'gate-started'; name: string; command: string }
  | { type: 'gates-waiting'; pid: number }
  | { type: 'gate-finished'; check: Check }
  | { type: 'measuring-start' }
  | { type: 'replay-started'; name: string; checks: 'old' | 'new' }
  | { type: 'setup-started'; command: string }
  | { type: 'fix-started'; name: string; command: string }
  | { type: 'agent-started'; command: string }
  | { type: 'merge-started'; branch: string }
  | { type: 'merge-finished' }
  | { type: 'output'; chunk: Buffer };

/** What every entry point gives a workflow. */
export interface Caller {
  cwd: string;
  signal?: AbortSignal;
  /** Set by the server, so that no request can start a program, as a critic or for `notify`. */
  startsNoProgram?: boolean;
  onProgress?: (progress: Progress) => void;
}
