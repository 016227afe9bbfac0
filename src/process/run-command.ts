import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { messageOf } from '../errors.ts';
import { LONGEST_TIMER_MS } from '../util/time.ts';
import { childEnvironment, type Environment } from './environment.ts';
import { endGroup, signalGroup, startGroup } from './process-group.ts';
import { secretHider } from './secrets.ts';

const OUTPUT_LIMIT_BYTES = 256 * 1024;
/** Between SIGTERM and SIGKILL. */
const GRACE_MS = 2000;
/** How long background children may hold the output open after their command has exited. */
const LINGER_MS = 200;

/** A line for `sh`, or a program and its arguments, which no shell expands. */
export type Command = string | readonly string[];

export interface CommandOptions {
  cwd: string;
  timeoutMs: number;
  env?: Environment;
  /** Text to read on stdin, or our own stdin. By default stdin is empty. */
  stdin?: { text: string } | 'inherit';
  signal?: AbortSignal;
  onOutput?: (chunk: Buffer) => void;
  /** Takes stdout for itself, which leaves only stderr as the output. */
  onStdout?: (chunk: Buffer) => void;
}

type CommandEnding =
  | { kind: 'exited'; code: number }
  | { kind: 'killed'; signal: NodeJS.Signals }
  | { kind: 'timed-out'; timeoutMs: number }
  | { kind: 'cancelled' }
  | { kind: 'not-started'; cause: string };

export interface CommandResult {
  ending: CommandEnding;
  /** As a shell would report it. It is 0 only for a command that succeeded within its time. */
  exitCode: number;
  /** The end of stdout and stderr, interleaved as they were written, with `***` for the command's secrets. */
  output: string;
  truncated: boolean;
  durationMs: number;
}

/** Runs a command to its end and leaves no process of its group behind. A failure is returned, not thrown. */
export async function runCommand(command: Command, options: CommandOptions): Promise<CommandResult> {
  const startedAt = process.hrtime.bigint();
  const tail = new OutputTail(OUTPUT_LIMIT_BYTES);
  const ending = await supervise(command, options, tail).catch(
    (error: unknown): CommandEnding => ({
      kind: 'not-started',
      // Node blames the shell for a missing folder.
      cause: existsSync(options.cwd) ? messageOf(error) : `the folder ${options.cwd} does not exist`,
    }),
  );
  return {
    ending,
    exitCode: exitCodeOf(ending),
    output: secretHider(command)(tail.text()),
    truncated: tail.truncated,
    durationMs: Number((process.hrtime.bigint() - startedAt) / 1_000_000n),
  };
}

async function supervise(
  command: Command,
  options: CommandOptions,
  tail: OutputTail,
): Promise<CommandEnding> {
  const { cwd, timeoutMs, env, stdin, signal, onOutput, onStdout } = options;
  if (signal?.aborted) return { kind: 'cancelled' };

  const leader = startGroup(typeof command === 'string' ? ['/bin/sh', '-c', command] : command, {
    cwd,
    env: childEnvironment(env),
    stdin: typeof stdin === 'object' ? 'pipe' : (stdin ?? 'ignore'),
    stderr: onStdout ? 'apart' : 'with-stdout',
  });
  if (onStdout) leader.stdout?.on('data', onStdout);
  (leader.stderr ?? leader.stdout)?.on('data', (chunk: Buffer) => {
    tail.add(chunk);
    onOutput?.(chunk);
  });
  // A command is free not to read its input.
  if (typeof stdin === 'object') leader.stdin?.on('error', () => {}).end(stdin.text);

  let stoppedBy: CommandEnding | undefined;
  const stop = (reason: CommandEnding) => {
    if (stoppedBy) return;
    stoppedBy = reason;
    signalGroup(leader, 'SIGTERM');
    setTimeout(() => signalGroup(leader, 'SIGKILL'), GRACE_MS).unref();
  };
  const cancel = () => stop({ kind: 'cancelled' });
  const deadline = setTimeout(stop, Math.min(timeoutMs, LONGEST_TIMER_MS), { kind: 'timed-out', timeoutMs });
  signal?.addEventListener('abort', cancel);

  try {
    const [code, killedBy] = (await once(leader, 'exit')) as [number, null] | [null, NodeJS.Signals];
    clearTimeout(deadline);
    const limitMs = stoppedBy ? GRACE_MS : LINGER_MS;
    await Promise.all([drain(leader.stdout, limitMs), drain(leader.stderr, limitMs)]);
    return stoppedBy ?? (code === null ? { kind: 'killed', signal: killedBy } : { kind: 'exited', code });
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener('abort', cancel);
    endGroup(leader);
  }
}

function drain(stream: Readable | null, limitMs: number): Promise<void> {
  return new Promise((resolve) => {
    if (!stream || stream.readableEnded) return resolve();
    // One more turn of the event loop reads what was written while we were busy.
    const limit = setTimeout(() => setImmediate(resolve), limitMs);
    stream.once('end', () => {
      clearTimeout(limit);
      resolve();
    });
  });
}

function exitCodeOf(ending: CommandEnding): number {
  switch (ending.kind) {
    case 'exited':
      return ending.code;
    case 'killed':
      return 128 + constants.signals[ending.signal];
    case 'timed-out':
      return 124; // as timeout(1)
    case 'cancelled':
      return 128 + constants.signals.SIGINT;
    case 'not-started':
      return 126;
  }
}

/** The last bytes of a stream, in bounded memory. */
class OutputTail {
  readonly #limitBytes: number;
  #chunks: Buffer[] = [];
  #heldBytes = 0;
  #seenBytes = 0;

  constructor(limitBytes: number) {
    this.#limitBytes = limitBytes;
  }

  get truncated(): boolean {
    return this.#seenBytes > this.#limitBytes;
  }

  add(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#heldBytes += chunk.length;
    this.#seenBytes += chunk.length;
    if (this.#heldBytes > 2 * this.#limitBytes) {
      this.#chunks = [this.#bytes()];
      this.#heldBytes = this.#limitBytes;
    }
  }

  text(): string {
    const bytes = this.#bytes();
    let start = 0;
    while (this.truncated && start < 3 && isContinuationByte(bytes[start])) start++;
    return bytes.toString('utf8', start);
  }

  #bytes(): Buffer {
    return Buffer.concat(this.#chunks).subarray(-this.#limitBytes);
  }
}

function isContinuationByte(byte = 0): boolean {
  return (byte & 0b1100_0000) === 0b1000_0000;
}
