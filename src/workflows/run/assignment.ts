import { isatty } from 'node:tty';
import type { AgentName } from '../../config/agent.ts';
import type { Check } from '../../decision/decision.ts';
import { checkCommand } from '../../pipeline/check-command.ts';
import type { Findings } from '../../pipeline/evidence.ts';
import type { Job } from '../../pipeline/job.ts';
import { notRun, type ProjectGate, toFindings } from '../../pipeline/stages/gates.ts';
import { describeCommand } from '../../process/describe.ts';
import type { Conversation } from './conversation.ts';

export const EMPTY_CHANGE = 'the agent changed nothing';

/** A command to run as it is, or a task for an agent program. */
export type Work = { command: readonly string[] } | { cli: AgentName; prompt: string };

/** What `run` was asked to do. */
export interface Assignment {
  work: { command: readonly string[] } | { agent: Conversation; prompt: string };
  /** Who is asked to fix a gate with `onFail: resume-fix`. */
  fixer: Conversation | undefined;
  /** What the log, the attempt and the commit call this work. */
  task: string;
  /** For each call of an agent. */
  timeoutMs: number;
  gates: ProjectGate[];
  allowDirty: boolean;
}

/** Runs the agent. Returns findings only if it did not finish well, and so left nothing to judge. */
export async function startAgent(job: Job, assignment: Assignment): Promise<Findings | null> {
  const check = await doWork(job, assignment);
  return check.status === 'pass' ? null : toFindings([check, ...notRun(assignment.gates)], job);
}

function doWork(job: Job, { work, timeoutMs }: Assignment): Promise<Check> {
  if ('agent' in work) {
    job.onProgress?.({ type: 'agent-started', command: work.agent.name });
    return work.agent.ask(work.prompt, timeoutMs);
  }
  job.onProgress?.({ type: 'agent-started', command: describeCommand(work.command) });
  return checkCommand(job, 'agent', work.command, {
    cwd: job.cwd,
    timeoutMs,
    // A task may be piped in, but nobody is at a terminal to answer a question.
    stdin: isatty(0) ? undefined : 'inherit',
    env: { QGATE_AGENT: job.id },
    onOutput: (chunk) => job.onProgress?.({ type: 'output', chunk }),
  });
}
