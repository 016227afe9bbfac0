import { isatty } from 'node:tty';
import { describeCommand } from '../process/describe.ts';
import type { Findings } from './findings.ts';
import { callAgent } from './fixes.ts';
import type { Job } from './job.ts';
import { notRun, type ProjectGate, toFindings } from './judge-gates.ts';

export const EMPTY_CHANGE = 'the agent changed nothing';

/** What `run` was asked to do. */
export interface Assignment {
  command: readonly string[];
  /** What the log, the attempt and the commit call this work. */
  task: string;
  /** For each call of an agent. */
  timeoutMs: number;
  gates: ProjectGate[];
  allowDirty: boolean;
}

/** Runs the agent. Returns findings only if it did not finish well, and so left nothing to judge. */
export async function startAgent(
  job: Job,
  { command, timeoutMs, gates }: Assignment,
): Promise<Findings | null> {
  job.onProgress?.({ type: 'agent-started', command: describeCommand(command) });
  // A task may be piped in, but nobody is at a terminal to answer a question.
  const stdin = isatty(0) ? undefined : 'inherit';
  const check = await callAgent(job, command, { cwd: job.cwd, timeoutMs, stdin });
  return check.status === 'pass' ? null : toFindings([check, ...notRun(gates)], job);
}
