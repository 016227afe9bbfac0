import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { Complete, Completion, CompletionRequest, ModelSettings } from './completion.ts';
import { type Endpoint, findEndpoint, guardedFetch } from './endpoint.ts';
import { explainFailure, type RejectableParameter } from './explain-failure.ts';
import { generate } from './generate.ts';
import { withRetries } from './with-retries.ts';

/** A shorter key is a local server's placeholder, and may be an ordinary word. */
const SHORTEST_SECRET = 8;

/** Asks the API that the settings name. */
export function connect(model: ModelSettings): Complete {
  return withRetries(
    async (request, rejected) => {
      const endpoint = findEndpoint(model);
      const completion = await askModel({ ...model, ...endpoint }, request, rejected);
      return { ...completion, text: withoutKey(completion.text, endpoint.key) };
    },
    (thrown) => explainFailure(thrown, model),
  );
}

function withoutKey(text: string, key: string): string {
  return key.length < SHORTEST_SECRET ? text : text.replaceAll(key, '[key]');
}

function askModel(
  { provider, name, baseUrl, query, key, temperature, reasoningEffort }: ModelSettings & Endpoint,
  request: CompletionRequest,
  rejected: ReadonlySet<RejectableParameter>,
): Promise<Completion> {
  const { schema } = request;
  const settings = {
    baseURL: baseUrl,
    apiKey: key,
    fetch: (url: unknown, init?: RequestInit) => guardedFetch(`${url}${query}`, init),
  };
  const transformRequestBody = ({ max_tokens, ...body }: Record<string, unknown>) => ({
    ...body,
    [rejected.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
    ...(reasoningEffort && { reasoning_effort: reasoningEffort }),
    ...(schema &&
      !rejected.has('response_format') && {
        response_format: { type: 'json_schema', json_schema: { name: 'reply', schema } },
      }),
  });
  const isAnthropic = provider === 'anthropic';
  const model = isAnthropic
    ? createAnthropic(settings)(name)
    : createOpenAICompatible({ ...settings, name: provider, transformRequestBody })(name);

  return generate(model, request, {
    ...(!rejected.has('temperature') && { temperature: temperature ?? 0 }),
    ...(isAnthropic && reasoningEffort && { providerOptions: { anthropic: { effort: reasoningEffort } } }),
  });
}
