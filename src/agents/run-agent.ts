import { AGENT_NAMES, type Agent, type AgentName, isAgentName } from '../config/agent.ts';
import { parseDuration } from '../config/duration.ts';
import { AgentError, ConfigError } from '../errors.ts';
import { describeCommand } from '../process/describe.ts';
import { isDryRun } from '../process/environment.ts';
import type { Command } from '../process/run-command.ts';
import { askAgent } from './ask-agent.ts';

export interface RunAgentOptions {
  /** A program that qgate knows, by default `claude`; or any command, which gets the prompt on stdin. */
  cli?: AgentName | (Command & {});
  /** More arguments for a named program, such as a model or wider permissions. */
  args?: readonly string[];
  cwd?: string;
  /** Milliseconds, or a duration such as `10m`. The default is an hour. */
  timeout?: number | string;
  /** The `conversation` of an earlier answer from the same program and folder, to continue it. */
  resume?: string | null;
  signal?: AbortSignal;
}

/** A `String` object, so it serves as the text, except with `===` and `typeof`. `text` is the primitive. */
export type AgentAnswer = string & { readonly text: string; readonly conversation: string | null };

/**
 * Has an agent work in a folder, with permission to edit it, and returns its answer.
 * Rejects with an `AgentError` if it fails or runs out of time.
 *
 * @example
 * const answer = await runAgent('Fix the lint errors', { cli: 'codex', timeout: '10m' });
 * await runAgent('Now add a test', { cli: 'codex', resume: answer.conversation });
 */
export async function runAgent(prompt: string, options: RunAgentOptions = {}): Promise<AgentAnswer> {
  const { cli = 'claude', cwd = process.cwd(), timeout = '1h', resume, signal } = options;
  if (typeof prompt?.valueOf() !== 'string' || prompt.trim() === '') {
    throw new ConfigError('runAgent needs a prompt: text that is not blank.');
  }
  const agent = toAgent(cli, options);
  const timeoutMs = parseDuration(String(timeout));
  if (!timeoutMs)
    throw new ConfigError(`timeout must be milliseconds or a duration such as 10m, not ${timeout}.`);

  const name = describeCommand(cli);
  if (isDryRun()) return toAnswer(`[dry run] ${name} was not started`, null);
  const turn = await askAgent(agent, String(prompt), { cwd, timeoutMs, resume: resume ?? undefined, signal });
  if (turn.failure === null) return toAnswer(turn.text, turn.conversation);
  signal?.throwIfAborted();
  throw new AgentError(`The agent ${name} ${turn.failure}`, turn);
}

function toAgent(cli: Command, { args, resume }: RunAgentOptions): Agent {
  if (isAgentName(cli)) return { cli, args };
  const [program] = [cli].flat();
  if (typeof program !== 'string' || program.trim() === '') {
    throw new ConfigError(`cli must be ${AGENT_NAMES.join(', ')} or a command.`);
  }
  if (args || resume) {
    throw new ConfigError(`args and resume are for ${AGENT_NAMES.join(', ')}. Put them in the command.`);
  }
  return { cmd: cli };
}

function toAnswer(text: string, conversation: string | null): AgentAnswer {
  return Object.assign(text, { text, conversation });
}
