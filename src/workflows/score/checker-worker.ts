// Runs in a thread of its own, so that a user's module can neither hang qgate nor exit with a green code.
import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../errors.ts';
import { type Checker, type CheckerSettings, validateQualityChecker } from '../../score/checker.ts';

export type WorkerMessage =
  | { type: 'loaded'; checkers: (CheckerSettings & { name: string })[] }
  | { type: 'answered'; index: number; verdict: unknown }
  | { type: 'threw'; index: number; message: string };

export type WorkerCall = { type: 'check'; index: number; result: unknown } | { type: 'stop' };

const send = (message: WorkerMessage) => parentPort?.postMessage(message);

async function serve(path: string): Promise<void> {
  const { default: exported } = (await import(pathToFileURL(path).href)) as { default: unknown };
  const checkers = [exported].flat() as Checker[];
  if (checkers.length === 0) throw new Error('its default export is an empty list');
  for (const checker of checkers) {
    const validity = validateQualityChecker(checker);
    if (!validity.valid)
      throw new Error(`its default export must be a checker or a list of them: ${validity.reason}`);
  }

  const stopped = new AbortController();
  parentPort?.on('message', async (call: WorkerCall) => {
    if (call.type === 'stop') {
      stopped.abort();
      process.exit();
    }
    const { index, result } = call;
    try {
      const { pass, score, reason, output } = Object(
        await checkers[index]?.fn(result, {}, { signal: stopped.signal }),
      );
      send({ type: 'answered', index, verdict: { pass, score, reason, output } });
    } catch (error) {
      send({ type: 'threw', index, message: messageOf(error) });
    }
  });
  send({
    type: 'loaded',
    checkers: checkers.map(({ name, weight, tags, required, timeout }) => ({
      name,
      weight,
      tags,
      required,
      timeout,
    })),
  });
}

void serve(workerData);
