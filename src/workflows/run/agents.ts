import { isatty } from 'node:tty';
import { askAgent } from '../../agents/ask-agent.ts';
import type { Agent, AgentName } from '../../config/agent.ts';
import type { Check, Texts } from '../../decision/decision.ts';
import { type Note, notesOf } from '../../decision/evidence.ts';
import { readHandOver } from '../../decision/hand-over.ts';
import { checkCommand, checkWork } from '../../pipeline/check-command.ts';
import { autofix, fixRequest, restoreChecksRequest } from '../../pipeline/fixers.ts';
import type { Job } from '../../pipeline/job.ts';
import type { Fixers } from '../../pipeline/plan.ts';
import { describeCommand } from '../../process/describe.ts';
import { usefulEnd } from '../../process/plain-text.ts';
import { secretHider } from '../../process/secrets.ts';

/** A command to run as it is, which may be handed a task, or a task for an agent program. */
export type Work = { command: readonly string[]; prompt?: string } | { cli: AgentName; prompt: string };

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
  /** The reason with which an agent has handed over, if one has by now. */
  handOver(): string | undefined;
  /** What the agent was asked, and what it has last said. */
  texts(): Texts;
}

/** What all calls of an agent in one run share. */
interface Calling {
  job: Job;
  timeoutMs: number;
  turns: Check[] | undefined;
  onAnswer(answer: string): void;
}

/** Given `turns`, each call of an agent keeps its output, and is added to them. */
export function agentsFor(job: Job, { work, task, timeoutMs }: RunRequest, turns?: Check[]): Agents {
  let reason: string | undefined;
  let lastAnswer: string | undefined;
  const onAnswer = (answer: string) => {
    lastAnswer = answer;
    reason ??= readHandOver(answer);
  };
  const handOver = () => reason;
  const calling = { job, timeoutMs, turns, onAnswer };
  const configured = job.config.agent;
  if ('command' in work) {
    return {
      doWork: () => runAgentCommand(calling, work.command, work.prompt),
      fixers: fixersFor(job, task, configured && new Conversation(calling, configured)),
      handOver,
      // A command has no answer apart from the rest of its output.
      texts: () => ({ prompt: work.prompt, answer: lastAnswer && usefulEnd(lastAnswer) }),
    };
  }
  const isConfigured = configured && 'cli' in configured && configured.cli === work.cli;
  const agent = new Conversation(calling, isConfigured ? configured : { cli: work.cli });
  return {
    doWork() {
      job.onProgress?.({ type: 'agent-started', command: agent.name });
      return agent.ask(work.prompt);
    },
    fixers: fixersFor(job, task, agent),
    handOver,
    texts: () => ({ prompt: work.prompt, answer: lastAnswer }),
  };
}

/** Names the logs of these calls. An agent that changed nothing has often asked a question, so it is quoted. */
export function notesOnTurns(turns: readonly Check[], { hasChanged }: { hasChanged: boolean }): Note[] {
  const last = turns.at(-1);
  const message = !hasChanged && last?.status === 'pass' && last.output;
  return [
    ...(message
      ? notesOf('agent-message', `The agent's last message:\n${message.replace(/^/gm, '> ')}`)
      : []),
    ...turns.flatMap(({ log }, index) => {
      const lead = index === 0 ? "The agent's output" : 'The agent was then asked for a fix, and that output';
      return log ? notesOf('agent-log', `${lead} is in ${log}`) : [];
    }),
  ];
}

async function runAgentCommand(
  { job, timeoutMs, turns, onAnswer }: Calling,
  command: readonly string[],
  prompt: string | undefined,
): Promise<Check> {
  job.onProgress?.({ type: 'agent-started', command: describeCommand(command) });
  // A task may be piped in, but nobody is at a terminal to answer a question.
  const ownInput = isatty(0) ? undefined : 'inherit';
  const check = await checkCommand(job, 'agent', command, {
    cwd: job.cwd,
    timeoutMs,
    stdin: prompt === undefined ? ownInput : { text: `${prompt}\n` },
    env: { QGATE_AGENT: job.id, ...(prompt !== undefined && { QGATE_TASK: prompt }) },
    keepsOutput: turns !== undefined,
    onSuccess: onAnswer,
    onOutput: (chunk) => job.onProgress?.({ type: 'output', chunk }),
  });
  turns?.push(check);
  return check;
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
  readonly #calling: Calling;
  readonly #agent: Agent;
  #id: string | undefined;

  constructor(calling: Calling, agent: Agent) {
    this.name = 'cli' in agent ? agent.cli : describeCommand(agent.cmd);
    this.#calling = calling;
    this.#agent = agent;
  }

  async ask(prompt: string): Promise<Check> {
    const { job, timeoutMs, turns, onAnswer } = this.#calling;
    // A program looks for a conversation in the folder where it began. A command is written beside qgate.yaml.
    const cwd = 'cli' in this.#agent ? job.cwd : job.project.folder;
    const command = 'cmd' in this.#agent ? this.#agent.cmd : (this.#agent.args ?? []);
    const keeping = { name: 'agent', command, keepsOutput: turns !== undefined, onSuccess: onAnswer };
    const check = await checkWork(job, keeping, async (log) => {
      const turn = await askAgent(this.#agent, prompt, {
        cwd,
        timeoutMs,
        resume: this.#id,
        signal: job.signal,
        env: { QGATE_SLOT: '0', ...job.env, QGATE_AGENT: job.id },
        onOutput(chunk) {
          log(chunk);
          job.onProgress?.({ type: 'output', chunk });
        },
      });
      this.#id = turn.conversation ?? this.#id;
      return turn.failure === null ? { ...turn, output: secretHider(command)(turn.text) } : turn;
    });
    turns?.push(check);
    return check;
  }
}
