import { askAgent } from '../../agents/ask-agent.ts';
import type { Agent } from '../../config/agent.ts';
import type { Check } from '../../decision/decision.ts';
import { checkWork } from '../../pipeline/check-command.ts';
import type { Job } from '../../pipeline/job.ts';
import { describeCommand } from '../../process/describe.ts';

/** A job's talk with an agent. A program that can resume remembers each earlier request. */
export class Conversation {
  readonly name: string;
  readonly #job: Job;
  readonly #agent: Agent;
  #id: string | undefined;

  constructor(job: Job, agent: Agent) {
    this.name = 'cli' in agent ? agent.cli : describeCommand(agent.cmd);
    this.#job = job;
    this.#agent = agent;
  }

  ask(prompt: string, timeoutMs: number): Promise<Check> {
    const job = this.#job;
    // A program looks for a conversation in the folder where it began. A command is written beside qgate.yaml.
    const cwd = 'cli' in this.#agent ? job.cwd : job.project.folder;
    return checkWork(job, 'agent', async (log) => {
      const turn = await askAgent(this.#agent, prompt, {
        cwd,
        timeoutMs,
        resume: this.#id,
        signal: job.signal,
        env: { QGATE_AGENT: job.id },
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
