import { setTimeout as sleep } from 'node:timers/promises';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { Complete, Completion, CompletionRequest, ModelSettings } from './completion.ts';
import { type Endpoint, findEndpoint, guardedFetch } from './endpoint.ts';
import { explainFailure, isOutputSpent, type RejectableParameter } from './explain-failure.ts';

const RETRY_DELAYS_MS = [200, 800];
/** A shorter key is a local server's placeholder, and may be an ordinary word. */
const SHORTEST_SECRET = 8;

/** Repeats only requests that no model worked on, so one call is billed at most once. */
export function connect(model: ModelSettings): Complete {
  let knownRejected: ReadonlySet<RejectableParameter> = new Set();
  return async (request) => {
    const { signal, deadline = Number.POSITIVE_INFINITY } = request;
    const endpoint = findEndpoint(model);
    const rejected = new Set(knownRejected);
    const delaysMs = [...RETRY_DELAYS_MS];
    for (;;) {
      try {
        const completion = await askModel({ ...model, ...endpoint }, request, rejected);
        knownRejected = rejected;
        return { ...completion, text: withoutKey(completion.text, endpoint.key) };
      } catch (thrown) {
        if (signal.aborted) throw new Error('the request was cancelled');
        if (isOutputSpent(thrown)) return { text: '', isCutOff: true };
        const { error, suspects = [], retryAfterMs } = explainFailure(thrown);
        if (suspects.some((parameter) => !rejected.has(parameter))) {
          for (const parameter of suspects) rejected.add(parameter);
          continue;
        }
        const delayMs = delaysMs.shift();
        if (retryAfterMs === undefined || delayMs === undefined) throw error;
        const waitMs = Math.max(retryAfterMs, delayMs);
        if (Date.now() + waitMs >= deadline) throw error;
        await sleep(waitMs, undefined, { signal }).catch(() => Promise.reject(error));
      }
    }
  };
}

function withoutKey(text: string, key: string): string {
  return key.length < SHORTEST_SECRET ? text : text.replaceAll(key, '[key]');
}

/** One exchange. The providers are called directly: the SDK's own layer above them retries and prints warnings. */
async function askModel(
  { provider, name, baseUrl, query, key }: ModelSettings & Endpoint,
  { system, prompt, maxOutputTokens, schema, signal }: CompletionRequest,
  rejected: ReadonlySet<RejectableParameter>,
): Promise<Completion> {
  const settings = {
    baseURL: baseUrl,
    apiKey: key,
    fetch: (url: unknown, init?: RequestInit) => guardedFetch(`${url}${query}`, init),
  };
  const transformRequestBody = ({ max_tokens, ...body }: Record<string, unknown>) => ({
    ...body,
    [rejected.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
    ...(schema &&
      !rejected.has('response_format') && {
        response_format: { type: 'json_schema', json_schema: { name: 'reply', schema } },
      }),
  });
  const model =
    provider === 'anthropic'
      ? createAnthropic(settings)(name)
      : createOpenAICompatible({ ...settings, name: provider, transformRequestBody })(name);

  const { content, finishReason, usage } = await model.doGenerate({
    prompt: [
      { role: 'system', content: system },
      { role: 'user', content: [{ type: 'text', text: prompt }] },
    ],
    maxOutputTokens,
    ...(!rejected.has('temperature') && { temperature: 0 }),
    abortSignal: signal,
  });
  const inputTokens = usage.inputTokens.total ?? 0;
  const outputTokens = usage.outputTokens.total ?? 0;
  return {
    text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    isCutOff: finishReason.unified === 'length',
    ...(finishReason.unified === 'content-filter' && { isWithheld: true }),
    // Some servers that count nothing report zeros.
    ...(inputTokens > 0 && outputTokens > 0 && { usage: { inputTokens, outputTokens } }),
  };
}
