import { setTimeout as sleep } from 'node:timers/promises';
import type { Complete, Completion, CompletionRequest } from './completion.ts';
import { type FailureAdvice, isOutputSpent, type RejectableParameter } from './explain-failure.ts';

const FAULT_DELAYS_MS = [200, 800];
/** Most rate limits are counted by the minute, so these go on for longer than that. */
const RATE_LIMIT_DELAYS_MS = [250, 500, 1000, 2000, 4000, 8000, 15_000, 15_000, 30_000, 30_000];
/** Critics that were refused together should not all come back together. */
const JITTER = 0.25;

type Ask = (request: CompletionRequest, rejected: ReadonlySet<RejectableParameter>) => Promise<Completion>;

/** Repeats only requests that brought no reply and no bill, so one call is billed at most once. */
export function withRetries(ask: Ask, explain: (thrown: unknown) => FailureAdvice): Complete {
  let knownRejected: ReadonlySet<RejectableParameter> = new Set();
  return async (request) => {
    const { signal, deadline = Number.POSITIVE_INFINITY } = request;
    const rejected = new Set(knownRejected);
    const faultDelaysMs = [...FAULT_DELAYS_MS];
    const rateLimitDelaysMs = [...RATE_LIMIT_DELAYS_MS];
    for (;;) {
      try {
        const completion = await ask(request, rejected);
        knownRejected = rejected;
        return completion;
      } catch (thrown) {
        if (signal.aborted) throw new Error('the request was cancelled');
        if (isOutputSpent(thrown)) return { text: '', isCutOff: true };
        const { error, suspects = [], retryAfterMs, isRateLimit } = explain(thrown);
        if (suspects.some((parameter) => !rejected.has(parameter))) {
          for (const parameter of suspects) rejected.add(parameter);
          continue;
        }
        const delayMs = (isRateLimit ? rateLimitDelaysMs : faultDelaysMs).shift();
        if (retryAfterMs === undefined || delayMs === undefined) throw error;
        const waitMs = Math.max(retryAfterMs, delayMs * (1 - JITTER * Math.random()));
        if (Date.now() + waitMs >= deadline) throw error;
        await sleep(waitMs, undefined, { signal }).catch(() => Promise.reject(error));
      }
    }
  };
}
