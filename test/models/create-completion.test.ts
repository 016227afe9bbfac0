import { afterEach, describe, expect, test, vi } from 'vitest';
import type { CompletionRequest, ModelSettings } from '../../src/models/completion.ts';
import { TooLongError, UnbilledError } from '../../src/models/completion.ts';
import { createCompletion } from '../../src/models/create-completion.ts';
import { type ModelReply, startModelServer, USAGE } from '../support/model-server.ts';

const KEY = 'sk-made-up-0123456789';
const REQUEST = {
  system: 'Judge.',
  prompt: '你好',
  maxOutputTokens: 50,
  schema: { type: 'object' },
  signal: new AbortController().signal,
};

const ask = (model: ModelSettings, more: Partial<CompletionRequest> = {}) =>
  createCompletion(model)({ ...REQUEST, ...more });
const failureOf = (asking: Promise<unknown>) =>
  asking.then(
    () => expect.unreachable(),
    (error: Error) => error,
  );
const refusal = (status: number, message: string) => ({ status, body: { error: { message } } });
const replying = (...replies: ModelReply[]) => startModelServer(() => replies.shift() ?? { text: 'ok' });

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe('wire formats', () => {
  test('OpenAI-compatible, with the query of the base URL kept last', async () => {
    vi.stubEnv('MY_KEY', `${KEY}\r\n`);
    const { model, baseUrl, requests } = await replying();
    const completion = await ask({ ...model, baseUrl: `${baseUrl}/?api-version=1`, apiKeyEnv: 'MY_KEY' });
    expect(completion).toEqual({ text: 'ok', isCutOff: false, usage: USAGE });
    expect(requests).toMatchObject([
      { path: '/v1/chat/completions?api-version=1', headers: { authorization: `Bearer ${KEY}` } },
    ]);
    expect(requests[0]?.body).toEqual({
      model: 'scripted',
      messages: [
        { role: 'system', content: 'Judge.' },
        { role: 'user', content: '你好' },
      ],
      max_tokens: 50,
      temperature: 0,
      response_format: { type: 'json_schema', json_schema: { name: 'reply', schema: { type: 'object' } } },
    });
  });

  test.each(['/v1', ''])(
    'Anthropic, at a base URL ending in "%s", with no warning printed',
    async (ending) => {
      vi.stubEnv('MY_KEY', KEY);
      const warnings = [
        vi.spyOn(console, 'warn'),
        vi.spyOn(console, 'info'),
        vi.spyOn(process, 'emitWarning'),
      ];
      const { baseUrl, requests } = await replying({ text: 'o', isCutOff: true });
      const completion = await ask({
        provider: 'anthropic',
        baseUrl: baseUrl.replace('/v1', ending),
        name: 'scripted',
        apiKeyEnv: 'MY_KEY',
      });
      expect(completion).toEqual({ text: 'o', isCutOff: true, usage: USAGE });
      expect(requests).toMatchObject([
        { path: '/v1/messages', headers: { 'x-api-key': KEY, 'anthropic-version': '2023-06-01' } },
      ]);
      expect(requests[0]?.body).toEqual({
        model: 'scripted',
        system: [{ type: 'text', text: 'Judge.' }],
        messages: [{ role: 'user', content: [{ type: 'text', text: '你好' }] }],
        max_tokens: 50,
        temperature: 0,
      });
      expect(warnings.flatMap((spy) => spy.mock.calls)).toEqual([]);
    },
  );

  test.each(['openai-compatible', 'anthropic'] as const)(
    '%s: unreported usage is not zero, and no key is sent unasked',
    async (provider) => {
      vi.stubEnv('ANTHROPIC_API_KEY', KEY);
      vi.stubEnv('OPENAI_API_KEY', KEY);
      const { model, requests } = await replying({ text: 'ok', usage: null });
      expect(await ask({ ...model, provider })).toEqual({ text: 'ok', isCutOff: false });
      expect(JSON.stringify(requests)).not.toContain(KEY);
    },
  );
});

describe('settings', () => {
  test.each([
    ['openai-compatible', { reasoning_effort: 'low' }],
    ['anthropic', { output_config: { effort: 'low' } }],
  ] as const)('%s: the temperature and the effort are sent', async (provider, effort) => {
    const { model, requests } = await replying();
    await ask({ ...model, provider, temperature: 0.6, reasoningEffort: 'low' });
    expect(requests[0]?.body).toMatchObject({ temperature: 0.6, ...effort });
  });

  test.each([
    ['temperature', 'temperature'],
    ['reasoning_effort', 'reasoningEffort'],
  ])('a rejected %s that the person set is named, and not dropped', async (parameter, setting) => {
    const { model } = await replying(refusal(400, `Unsupported value for ${parameter}`));
    await expect(ask({ ...model, temperature: 0.6, reasoningEffort: 'low' })).rejects.toThrow(
      `check review.model.${setting}`,
    );
  });
});

test.each([
  ['inside the completion', { completion_tokens: 900, total_tokens: 1000 }, 800, 900],
  ['inside it, with no total', { completion_tokens: 900 }, 800, 900],
  ['on top', { completion_tokens: 900, total_tokens: 1800 }, 800, 1700],
  ['on top, with no total', { completion_tokens: 20, total_tokens: undefined }, 800, 820],
  ['only in the total', { completion_tokens: 0, total_tokens: 900 }, undefined, 800],
])('reasoning tokens %s are counted once', async (_, counts, reasoning_tokens, outputTokens) => {
  const usage = { prompt_tokens: 100, ...counts, completion_tokens_details: { reasoning_tokens } };
  const { model } = await replying({
    status: 200,
    body: { choices: [{ message: { content: 'ok' } }], usage },
  });
  expect((await ask(model)).usage).toEqual({ inputTokens: 100, outputTokens });
});

describe('rejected parameters', () => {
  test('each is given up in turn, the output stays capped, and the next call remembers', async () => {
    const { model, requests } = await startModelServer(({ body }) => {
      const rejected = ['temperature', 'max_tokens', 'response_format'].find((name) => name in body);
      return rejected ? refusal(400, `Unsupported parameter: '${rejected}'`) : { text: 'ok' };
    });
    const complete = createCompletion(model);
    await complete(REQUEST);
    await complete(REQUEST);
    expect(requests).toHaveLength(5);
    expect(requests[4]?.body).toEqual({
      model: 'scripted',
      messages: expect.any(Array),
      max_completion_tokens: 50,
    });
  });

  test('a refusal that names nothing is tried again with nothing optional', async () => {
    const { model, requests } = await replying(refusal(422, 'Invalid request'));
    await ask(model);
    expect(Object.keys(requests[1]?.body ?? {}).sort()).toEqual(['max_tokens', 'messages', 'model']);
  });

  test('no request goes out without a cap on its output', async () => {
    const { model, requests } = await startModelServer(() => refusal(400, 'max_tokens is not allowed'));
    await expect(ask(model)).rejects.toThrow(
      'the endpoint refused the request (HTTP 400); check review.model.maxOutputTokens',
    );
    expect(requests).toHaveLength(2);
  });
});

describe('failures', () => {
  test('a 400 for tokens that were all spent on reasoning is a cut-off reply, and is not repeated', async () => {
    const { model, requests } = await replying(refusal(400, 'max_tokens or model output limit was reached.'));
    expect(await ask(model)).toEqual({ text: '', isCutOff: true });
    expect(requests).toHaveLength(1);
  });

  test.each([
    ['openai-compatible', { choices: [{ message: { content: null }, finish_reason: 'content_filter' }] }],
    [
      'anthropic',
      { type: 'message', content: [], stop_reason: 'refusal', usage: { input_tokens: 9, output_tokens: 0 } },
    ],
  ] as const)('%s: a reply that was withheld says so', async (provider, body) => {
    const { model } = await replying({ status: 200, body });
    expect(await ask({ ...model, provider })).toEqual({ text: '', isCutOff: false, isWithheld: true });
  });

  test('a 429 is retried no sooner than Retry-After', async () => {
    const times: number[] = [];
    const { model } = await startModelServer(() =>
      times.push(performance.now()) === 1
        ? { status: 429, headers: { 'retry-after': '0.4' } }
        : { text: 'ok' },
    );
    expect((await ask(model)).text).toBe('ok');
    expect(Number(times[1]) - Number(times[0])).toBeGreaterThan(390);
  });

  test.each([
    { 'retry-after': '3600' },
    { 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() },
    { 'retry-after-ms': '3600000' },
  ])('a Retry-After past the deadline is not waited for (%#)', async (headers) => {
    const { model } = await replying({ status: 429, headers });
    await expect(ask(model, { deadline: Date.now() + 600_000 })).rejects.toThrow(
      'the rate limit was reached (HTTP 429)',
    );
  });

  test('a 429 that names no wait is retried for longer than a fault, but not past the deadline', async () => {
    const limited = { status: 429 };
    const { model } = await replying(limited, limited, limited, { text: 'ok' }, limited);
    expect((await ask(model, { deadline: Date.now() + 600_000 })).text).toBe('ok');
    await expect(ask(model, { deadline: Date.now() + 100 })).rejects.toThrow('the rate limit was reached');
  });

  test.each([
    [{ code: 502 }, 'the endpoint failed (error 502 inside an HTTP 200)'],
    [{ code: 504 }, 'the endpoint failed (error 504 inside an HTTP 200)'],
    [{ code: '404' }, 'the model was not found (error 404 inside an HTTP 200); check review.model.name'],
    [{ type: 'rate_limit_error' }, 'the rate limit was reached (error inside an HTTP 200)'],
    [KEY, 'the endpoint refused the request (error inside an HTTP 200); see its log'],
  ])('an error inside an HTTP 200 is not billed: %j', async (error, message) => {
    const { model } = await startModelServer(() => ({ status: 200, body: { error } }));
    expect(await failureOf(ask(model, { deadline: Date.now() }))).toStrictEqual(new UnbilledError(message));
  });

  test('a failing endpoint gets three tries', async () => {
    const { model, requests } = await replying({ status: 409 }, { status: 529 }, { status: 503 });
    await expect(ask(model)).rejects.toThrow('the endpoint failed (HTTP 503)');
    expect(requests).toHaveLength(3);
  });

  const TOO_LONG = "the request does not fit the model's context (HTTP 400)";
  test.each<[ModelReply, string, unknown]>([
    [
      refusal(401, `Wrong key: ${KEY}`),
      'access was denied (HTTP 401); check review.model.apiKeyEnv',
      UnbilledError,
    ],
    [
      refusal(404, KEY),
      'the model was not found (HTTP 404); check review.model.name and baseUrl',
      UnbilledError,
    ],
    [refusal(429, 'insufficient_quota'), 'the account is out of credit (HTTP 429)', UnbilledError],
    [refusal(400, 'prompt is too long: 9 tokens > 8 maximum'), TOO_LONG, TooLongError],
    [refusal(400, 'max_tokens is too large for the maximum context length'), TOO_LONG, TooLongError],
    [{ status: 504 }, 'a gateway timed out (HTTP 504)', Error],
    ['disconnect', 'the connection to the endpoint broke; see its log', Error],
    [
      { status: 200, body: `<html>${KEY}` },
      'the response was not a completion; check review.model.provider and baseUrl',
      Error,
    ],
    [{ text: 'x'.repeat(2 * 1024 * 1024) }, 'the response was over 2 MB; check review.model.baseUrl', Error],
    [
      refusal(429, 'Request too large for this model: Limit 30000, Requested 30601.'),
      'the request is larger than the rate limit allows (HTTP 429)',
      TooLongError,
    ],
  ])('is not repeated, and is put in our own words (%#)', async (reply, message, kind) => {
    const { model, requests } = await replying(reply);
    const error = await failureOf(ask(model));
    expect([error.message, error.constructor, error.cause, requests.length]).toEqual([
      message,
      kind,
      undefined,
      1,
    ]);
  });

  test('a server that is down costs nothing', async () => {
    const { model, close } = await replying();
    await close();
    expect(await failureOf(ask(model, { deadline: Date.now() }))).toStrictEqual(
      new UnbilledError('the endpoint cannot be reached (ECONNREFUSED); check review.model.baseUrl'),
    );
  });

  test('a hang ends with the signal', async () => {
    const controller = new AbortController();
    const { model } = await startModelServer(() => {
      controller.abort();
      return 'hang';
    });
    await expect(ask(model, { signal: controller.signal })).rejects.toThrow('the request was cancelled');
  });
});

describe('keys', () => {
  test('one that comes back in a completion is taken out', async () => {
    vi.stubEnv('MY_KEY', KEY);
    const { model } = await replying({ text: `You sent ${KEY}.` });
    expect((await ask({ ...model, apiKeyEnv: 'MY_KEY' })).text).toBe('You sent [key].');
  });

  test('a redirect is not followed', async () => {
    vi.stubEnv('MY_KEY', KEY);
    const elsewhere = await replying();
    const { model } = await replying({ status: 307, headers: { location: `${elsewhere.baseUrl}/messages` } });
    await expect(ask({ ...model, provider: 'anthropic', apiKeyEnv: 'MY_KEY' })).rejects.toThrow(
      'the endpoint redirects (HTTP 307); set review.model.baseUrl to its final address',
    );
    expect(elsewhere.requests).toEqual([]);
  });

  test('bad settings are named without their secrets, and nothing is sent', async () => {
    vi.stubEnv('BROKEN_KEY', `${KEY}\nmore`);
    const { model, baseUrl, requests } = await replying();
    const messageFor = async (more: Partial<ModelSettings>) =>
      (await failureOf(ask({ ...model, ...more }))).message;
    expect(await messageFor({ apiKeyEnv: 'UNSET_KEY' })).toBe(
      "UNSET_KEY is not set; put the model's key in it",
    );
    expect(await messageFor({ apiKeyEnv: 'BROKEN_KEY' })).toBe(
      'BROKEN_KEY holds characters that no key has; set it again',
    );
    expect(await messageFor({ apiKeyEnv: KEY })).toBe(
      "review.model.apiKeyEnv names no variable that is set; give the variable's name, not the key",
    );
    expect(await messageFor({ baseUrl: baseUrl.replace('//', `//me:${KEY}@`) })).toBe(
      'review.model.baseUrl holds credentials; put the key in a variable and set apiKeyEnv',
    );
    expect(await messageFor({ baseUrl: KEY })).toBe('review.model.baseUrl must be an http or https URL');
    expect(requests).toEqual([]);
  });
});
