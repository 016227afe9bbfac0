import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { messageOf } from '../errors.ts';
import { describeCommand, describeEnding } from '../process/describe.ts';
import { usefulEnd } from '../process/plain-text.ts';
import { type Command, type CommandOptions, type CommandResult, runCommand } from '../process/run-command.ts';
import { secretHider } from '../process/secrets.ts';
import { type AgentProgram, type Invocation, type Query, Transcript } from './program.ts';

/** Everything an agent prints in a turn, the output of its tools included. */
const MOST_OUTPUT_MEGABYTES = 256;
const CAUSE_CHARACTERS = 400;

type OutputReader = Pick<AgentProgram, 'readLine' | 'finish'>;

/** For a command whose whole stdout is its answer. */
export const PLAIN_TEXT: OutputReader = {
  readLine: (line, transcript) => transcript.add(`${line}\n`),
  async finish(_result, transcript) {
    transcript.isComplete = true;
  },
};

export type AgentTurnOptions = Pick<CommandOptions, 'cwd' | 'timeoutMs' | 'signal' | 'onOutput' | 'env'>;

export interface AgentTurn extends Pick<CommandResult, 'ending' | 'output' | 'durationMs'> {
  text: string;
  conversation: string | null;
  /** Why there is no answer, in words that follow the agent's name. */
  failure: string | null;
}

/** Runs an agent once and reads its answer. `onOutput` gets what a person would want to watch. */
export async function takeTurn(
  command: Command,
  { stdin = '', env }: Omit<Invocation, 'args'>,
  reader: OutputReader,
  options: AgentTurnOptions,
): Promise<AgentTurn> {
  const transcript = new Transcript((text) => options.onOutput?.(Buffer.from(text)));
  const stdout = new PassThrough();
  const flood = new AbortController();
  let printedBytes = 0;

  const running = runCommand(command, {
    ...options,
    signal: options.signal ? AbortSignal.any([options.signal, flood.signal]) : flood.signal,
    env: { QGATE_AGENT: '1', ...options.env, ...env },
    stdin: { text: stdin },
    onStdout(chunk) {
      printedBytes += chunk.length;
      if (printedBytes > MOST_OUTPUT_MEGABYTES * 1024 * 1024) flood.abort();
      else stdout.write(chunk);
    },
  }).finally(() => stdout.end());
  const following = async () => {
    for await (const line of createInterface({ input: stdout, crlfDelay: Infinity })) {
      reader.readLine(line, transcript);
    }
  };
  const [result] = await Promise.all([running, following()]);
  await reader.finish?.(result, transcript, queryOf(command[0] ?? '', options)).catch((error) => {
    transcript.failure = messageOf(error);
  });

  const { ending, output, durationMs } = result;
  const failure = flood.signal.aborted
    ? `printed more than ${MOST_OUTPUT_MEGABYTES} MB`
    : findFailure(result, transcript, secretHider(command));
  return {
    ending,
    output,
    durationMs,
    failure,
    text: transcript.text.trimEnd(),
    conversation: transcript.conversation,
  };
}

export function queryOf(program: string, { cwd, timeoutMs, signal }: AgentTurnOptions): Query {
  return async (args) => {
    const { text, failure } = await takeTurn([program, ...args], {}, PLAIN_TEXT, { cwd, timeoutMs, signal });
    if (failure) throw new Error(`${describeCommand([program, ...args])} ${failure}`);
    return text;
  };
}

function findFailure(
  result: CommandResult,
  { failure, isComplete, text }: Transcript,
  hideSecrets: (text: string) => string,
): string | null {
  if (result.ending.kind !== 'exited' || result.exitCode === 127) return describeEnding(result);
  if (failure !== null) return `failed: ${shortenCause(hideSecrets(failure))}`;
  if (result.exitCode === 0 && isComplete) return null;
  const ending = result.exitCode === 0 ? 'ended without an answer' : describeEnding(result);
  const lastWords = shortenCause(`${hideSecrets(text)}\n${result.output}`);
  return lastWords ? `${ending}: ${lastWords}` : ending;
}

function shortenCause(text: string): string {
  return usefulEnd(text).replace(/\s+/g, ' ').slice(-CAUSE_CHARACTERS);
}
