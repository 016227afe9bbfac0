import type { Readable } from 'node:stream';
import { parseDuration } from '../config/duration.ts';
import { messageOf } from '../errors.ts';
import { ENDING_SIGNALS } from '../process/ending-signals.ts';
import { isRecord } from '../util/collections.ts';
import { LONGEST_TIMER_MS } from '../util/time.ts';
import { handleHook, reportHookFault } from '../workflows/turn/handle-hook.ts';
import type { HookEvent, HookReply } from '../workflows/turn/hook-event.ts';
import { HOST_MARGIN_MS, type HostAdapter, PROMPT_TIMEOUT_MS } from './host.ts';
import { adapterOfCaller, findHost, HOST_NAMES, toolsOf } from './registry.ts';

const WIND_UP_MS = 2000;
/** The launcher has acted on `--fallback` already. */
const SWITCHES = ['--tools', '--fallback'];

/**
 * `qgate hook HOST [--deadline T] [--tools]`. Whatever happens, it prints one JSON object and exits 0:
 * a host takes some exit codes for a block, and would loop the agent on a fault of ours.
 */
export async function runHook([name, ...flags]: string[]): Promise<void> {
  const host = findHost(name);
  // An unknown host is told so in the format that most of them share.
  const adapter = adapterOfCaller(host ?? 'claude');
  const interruption = new AbortController();
  let event: HookEvent | null = null;

  const reply = await new Promise<HookReply>((resolve, abandon) => {
    const abandonAfter = (delayMs: number, reason: string) => setTimeout(abandon, delayMs, new Error(reason));
    process.on('uncaughtException', abandon);
    for (const signal of ENDING_SIGNALS) {
      process.on(signal, () => {
        interruption.abort(signal);
        abandonAfter(WIND_UP_MS, `The hook was ended by ${signal}.`);
      });
    }

    const answer = async () => {
      const payload = await readPayload(process.stdin);
      if (!host) throw new Error(`\`qgate hook\` needs one of these hosts: ${HOST_NAMES.join(', ')}.`);
      event = adapter.read(payload);
      if (!event) return {};
      if (event.type === 'stop' && adapter.completeStop)
        Object.assign(event, await adapter.completeStop(payload));
      const deadlineMs = chooseDeadlineMs(
        flags.filter((flag) => !SWITCHES.includes(flag)),
        adapter,
        event,
      );
      abandonAfter(deadlineMs + WIND_UP_MS, 'The hook did not finish by its deadline.');
      return handleHook(event, {
        deadlineMs,
        signal: interruption.signal,
        commandLine: [...process.argv, ...(adapter.runsHooksBesideSettings ? [process.cwd()] : [])].join(' '),
        notesTools: flags.includes('--tools'),
        toolsOf,
      });
    };
    answer().then(resolve, abandon);
  }).catch((error) => reportFault(error, event));

  if (reply.message) process.stderr.write(`${reply.message}\n`);
  // Exits outright, since stdin may be open or abandoned work still running.
  process.stdout.write(`${JSON.stringify(adapter.write(reply, event))}\n`, () => process.exit(0));
}

function chooseDeadlineMs(flags: string[], adapter: HostAdapter, event: HookEvent): number {
  const given = /^--deadline[ =](.+)$/.exec(flags.join(' '))?.[1] ?? '';
  const deadlineMs = flags.length === 0 ? adapter.defaultTimeoutMs - HOST_MARGIN_MS : parseDuration(given);
  if (!deadlineMs) {
    throw new Error(`\`qgate hook\` takes only a deadline, such as --deadline 10m, not ${flags.join(' ')}.`);
  }
  return Math.min(
    deadlineMs,
    event.type === 'prompt' || event.type === 'subagent-start'
      ? PROMPT_TIMEOUT_MS - HOST_MARGIN_MS
      : LONGEST_TIMER_MS - WIND_UP_MS,
  );
}

/** Records a fault and tells the person. The wait is capped, since what hung the hook may hang the store too. */
function reportFault(error: unknown, event: HookEvent | null): Promise<HookReply> {
  const unrecorded = { message: `qgate: this turn is unverified. ${messageOf(error)}` };
  return new Promise((resolve) => {
    setTimeout(resolve, WIND_UP_MS, unrecorded);
    void reportHookFault(event?.cwd ?? '.', error, event?.session).then(resolve);
  });
}

const LIMIT_MB = 16;
const PAUSE_MS = 50;
const PAYLOAD_TIMEOUT_MS = 5000;

/** The JSON object that a host sends. It need not close the stream once the object is whole. */
export function readPayload(input: Readable): Promise<Record<string, unknown>> {
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  let pause: NodeJS.Timeout | undefined;
  let timeout: NodeJS.Timeout | undefined;

  return new Promise<Record<string, unknown>>((resolve, reject) => {
    const settle = (onFailure: (error: unknown) => void) => {
      try {
        resolve(parsePayload(Buffer.concat(chunks).toString()));
      } catch (error) {
        onFailure(error);
      }
    };

    timeout = setTimeout(settle, PAYLOAD_TIMEOUT_MS, reject);
    input.on('error', reject).on('end', () => settle(reject));
    input.on('data', (chunk: Buffer) => {
      clearTimeout(pause);
      sizeBytes += chunk.length;
      if (sizeBytes > LIMIT_MB * 2 ** 20) {
        reject(new Error(`The payload is larger than the limit of ${LIMIT_MB} MB.`));
      } else {
        chunks.push(chunk);
        // If it does not parse yet, more may be on its way.
        pause = setTimeout(settle, PAUSE_MS, () => {});
      }
    });
  }).finally(() => clearTimeout(timeout));
}

function parsePayload(text: string): Record<string, unknown> {
  // This also takes off byte-order marks, of which Cursor may send two.
  const json = text.trim();
  if (json === '')
    throw new Error(
      'No payload came on stdin. Agent programs call this command; to check by hand, run `qgate check`.',
    );
  let payload: unknown;
  try {
    payload = JSON.parse(json);
  } catch {
    // The parser's own message quotes the text, which may be a private prompt.
    throw new Error('The payload is not valid JSON.');
  }
  if (!isRecord(payload)) throw new Error('The payload is not a JSON object.');
  return payload;
}
