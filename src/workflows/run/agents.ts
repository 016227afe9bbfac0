import { isatty } from 'node:tty';
import { askAgent } from '../../agents/ask-agent.ts';
import type { Agent, AgentName } from '../../config/agent.ts';
import type { Check } from '../../decision/decision.ts';
import { checkCommand, checkWork } from '../../pipeline/check-command.ts';
import { autofix, fixRequest, restoreChecksRequest } from '../../pipeline/fixers.ts';
import type { Job } from '../../pipeline/job.ts';
import type { Fixers } from '../../pipeline/plan.ts';
import { describeCommand } from '../../process/describe.ts';

/** A command to run as it is, or a task for an agent program. */
export type Work = { command: readonly string[] } | { cli: AgentName; prompt: string };

/** What `run` was asked to do. */
export interface RunRequest {
  work: Work;
  /** What the log, the attempt and the commit call this work. */
  task: string;
  /** For each call of an agent. */
  timeoutMs: number;
  allowDirty: boolean;
}

/** The agent that does a run's work, and whoever may then repair it. */
export interface Agents {
  doWork(): Promise<Check>;
  fixers: Fixers;
}

export function agentsFor(job: Job, { work, task, timeoutMs }: RunRequest): Agents {
  const configured = job.config.agent;
  if ('command' in work) {
    return {
      doWork: () => runAgentCommand(job, work.command, timeoutMs),
      fixers: fixersFor(job, task, configured && new Conversation(job, configured, timeoutMs)),
    };
  }
  const isConfigured = configured && 'cli' in configured && configured.cli === work.cli;
  const agent = new Conversation(job, isConfigured ? configured : { cli: work.cli }, timeoutMs);
  return {
    doWork() {
      job.onProgress?.({ type: 'agent-started', command: agent.name });
      return agent.ask(work.prompt);
    },
    fixers: fixersFor(job, task, agent),
  };
}

function runAgentCommand(job: Job, command: readonly string[], timeoutMs: number): Promise<Check> {
  job.onProgress?.({ type: 'agent-started', command: describeCommand(command) });
  return checkCommand(job, 'agent', command, {
    cwd: job.cwd,
    timeoutMs,
    // A task may be piped in, but nobody is at a terminal to answer a question.
    stdin: isatty(0) ? undefined : 'inherit',
    env: { QGATE_AGENT: job.id },
    onOutput: (chunk) => job.onProgress?.({ type: 'output', chunk }),
  });
}

function fixersFor(job: Job, task: string, agent: Conversation | undefined): Fixers {
  const fixers: Fixers = { autofix: (gate) => autofix(job, gate) };
  if (!agent) return fixers;
  const ask = (name: string, request: string) => {
    job.onProgress?.({ type: 'fix-started', name, command: agent.name });
    return agent.ask(request);
  };
  return {
    ...fixers,
    'resume-fix': (gate, failure) => ask(gate.label, fixRequest(task, gate, failure)),
    askToRestoreChecks: (issues) => ask('integrity', restoreChecksRequest(task, issues)),
  };
}

/** A job's talk with an agent. A program that can resume remembers each earlier request. */
class Conversation {
  readonly name: string;
  readonly #job: Job;
  readonly #agent: Agent;
  readonly #timeoutMs: number;
  #id: string | undefined;

  constructor(job: Job, agent: Agent, timeoutMs: number) {
    this.name = 'cli' in agent ? agent.cli : describeCommand(agent.cmd);
    this.#job = job;
    this.#agent = agent;
    this.#timeoutMs = timeoutMs;
  }

  ask(prompt: string): Promise<Check> {
    const job = this.#job;
    // A program looks for a conversation in the folder where it began. A command is written beside qgate.yaml.
    const cwd = 'cli' in this.#agent ? job.cwd : job.project.folder;
    return checkWork(job, 'agent', async (log) => {
      const turn = await askAgent(this.#agent, prompt, {
        cwd,
        timeoutMs: this.#timeoutMs,
        resume: this.#id,
        signal: job.signal,
        env: { QGATE_SLOT: '0', ...job.env, QGATE_AGENT: job.id },
        onOutput(chunk) {
          log(chunk);
          job.onProgress?.({ type: 'output', chunk });
        },
      });
      this.#id = turn.conversation ?? this.#id;
      return turn;
    });
  }
}
