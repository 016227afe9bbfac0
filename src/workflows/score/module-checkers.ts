import { Worker } from 'node:worker_threads';
import { ConfigError, messageOf } from '../../errors.ts';
import type { Checker, CheckerVerdict } from '../../score/checker.ts';
import type { WorkerCall, WorkerMessage } from './checker-worker.ts';

/** How long a module has to act on its aborted signal, such as by ending a process that it started. */
const STOP_GRACE_MS = 500;

interface ModuleOptions {
  loadTimeoutMs: number;
  /** Ends the module's thread. */
  signal: AbortSignal;
  onOutput: (chunk: Buffer) => void;
}

/** The checkers that a user's module exports, each relaying its call to the module's thread. */
export async function moduleCheckers(
  path: string,
  { loadTimeoutMs, signal, onOutput }: ModuleOptions,
): Promise<Checker[]> {
  // The worker is an entry of its own, built beside the executable. This path also leads there from the library.
  const worker = new Worker(new URL('../cli/checker-worker.cjs', import.meta.url), {
    workerData: path,
    stdout: true,
    stderr: true,
  });
  worker.stdout.on('data', onOutput);
  worker.stderr.on('data', onOutput);
  worker.setMaxListeners(0);
  signal.addEventListener('abort', () => {
    worker.postMessage({ type: 'stop' } satisfies WorkerCall);
    setTimeout(() => void worker.terminate(), STOP_GRACE_MS).unref();
  });

  const death = new Promise<never>((_, reject) => {
    worker.once('error', reject);
    worker.once('exit', (code) => reject(new Error(`the module exited with code ${code}`)));
  });
  const next = (isAwaited: (message: WorkerMessage) => boolean) =>
    Promise.race([
      death,
      new Promise<WorkerMessage>((resolve) =>
        worker.on('message', (message) => isAwaited(message) && resolve(message)),
      ),
    ]);

  const limit = setTimeout(() => worker.emit('error', new Error('it took too long to load')), loadTimeoutMs);
  const loaded = await next(({ type }) => type === 'loaded')
    .catch((cause) => {
      throw new ConfigError(
        `Cannot use the checker module ${path}: ${messageOf(cause)}. Correct it, or its path.`,
        { cause },
      );
    })
    .finally(() => clearTimeout(limit));

  return (loaded.type === 'loaded' ? loaded.checkers : []).map((settings, index) => ({
    ...settings,
    async fn(result) {
      worker.postMessage({ type: 'check', index, result } satisfies WorkerCall);
      const reply = await next((message) => 'index' in message && message.index === index);
      if (reply.type === 'answered') return reply.verdict as CheckerVerdict;
      throw new Error(reply.type === 'threw' ? reply.message : 'the module gave no answer');
    },
  }));
}
