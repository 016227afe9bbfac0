import { parseDuration } from '../config/duration.ts';
import { messageOf } from '../errors.ts';
import { ENDING_SIGNALS } from '../process/ending-signals.ts';
import { LONGEST_TIMER_MS } from '../util/time.ts';
import { handleHook, reportHookFault } from '../workflows/turn/handle-hook.ts';
import type { HookEvent, HookReply } from '../workflows/turn/hook-event.ts';
import type { HostAdapter } from './host.ts';
import { readPayload } from './read-payload.ts';
import { findHost, HOST_NAMES, HOSTS } from './registry.ts';
import { HOST_MARGIN_MS, PROMPT_TIMEOUT_MS } from './time-limits.ts';

const WIND_UP_MS = 2000;

/**
 * `qgate hook HOST [--deadline T]`. Whatever happens, it prints one JSON object and exits 0:
 * a host takes some exit codes for a block, and would loop the agent on a fault of ours.
 */
export async function runHook([name, ...flags]: string[]): Promise<void> {
  const host = findHost(name);
  // An unknown host is told so in the format that most of them share.
  const { adapter } = HOSTS[host ?? 'claude'];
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
      const deadlineMs = chooseDeadlineMs(flags, adapter, event);
      abandonAfter(deadlineMs + WIND_UP_MS, 'The hook did not finish by its deadline.');
      return handleHook(event, {
        deadlineMs,
        signal: interruption.signal,
        commandLine: process.argv.join(' '),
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
    event.type === 'prompt' ? PROMPT_TIMEOUT_MS - HOST_MARGIN_MS : LONGEST_TIMER_MS - WIND_UP_MS,
  );
}

/** What hung the hook may hang its record too, and the person is told all the same. */
function reportFault(error: unknown, event: HookEvent | null): Promise<HookReply> {
  const unrecorded = { message: `qgate: this turn is unverified. ${messageOf(error)}` };
  return new Promise((resolve) => {
    setTimeout(resolve, WIND_UP_MS, unrecorded);
    void reportHookFault(event?.cwd ?? '.', error, event?.session).then(resolve);
  });
}
