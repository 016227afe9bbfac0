import {
  generateText,
  jsonSchema,
  Output,
  simulateReadableStream,
  stepCountIs,
  streamText,
  tool,
  wrapLanguageModel,
} from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { reviewMiddleware } from '../../src/ai/review-middleware.ts';
import { finding, scriptedReviewer, TASK } from '../support/reviewer.ts';

const usage = { inputTokens: { total: 10, cacheRead: 2 }, outputTokens: { total: 5 } };
const SEARCH = { type: 'tool-call', toolCallId: 'call', toolName: 'search', input: '{}' };
const tools = {
  search: tool({
    inputSchema: jsonSchema({ type: 'object' }),
    execute: async () => [{ id: 'queues', content: 'Queue one is durable.' }],
  }),
};

/** A wrapped model that gives these replies in turn. Critics block "bad", and have a doubt about "fair". */
async function setUp(replies, options = {}) {
  const critics = await scriptedReviewer(
    ({ prompt }) => {
      if (prompt.includes('bad')) return { score: 10, issues: [finding('critical')] };
      return { score: 90, issues: prompt.includes('fair') ? [finding('minor')] : [] };
    },
    { class: 'COMPLEX', taskType: 'GENERAL' },
  );
  const calls = [];
  const next = (call) => {
    const reply = replies[calls.push(call) - 1];
    if (reply instanceof Error) throw reply;
    const given = typeof reply === 'function' ? reply() : reply;
    const content = typeof given === 'string' ? [{ type: 'text', text: given }] : given;
    const finishReason = { unified: content.includes(SEARCH) ? 'tool-calls' : 'stop' };
    return { content, finishReason, usage, warnings: [], providerMetadata: { own: { try: calls.length } } };
  };
  const toParts = (part) =>
    part.type === 'text'
      ? [
          { type: 'text-start', id: 't' },
          ...part.text.split(/(?= )/).map((delta) => ({ type: 'text-delta', id: 't', delta })),
          { type: 'text-end', id: 't' },
        ]
      : part;
  const inner = new MockLanguageModelV3({
    doGenerate: async (call) => next(call),
    async doStream(call) {
      const { content, ...end } = next(call);
      const chunks = [...content.flatMap(toParts), { type: 'finish', ...end }];
      return { stream: simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
    },
  });
  const requests = [];
  const reviewer = {
    revise(request) {
      requests.push(request);
      return critics.revise(request);
    },
  };
  const model = wrapLanguageModel({ model: inner, middleware: reviewMiddleware({ reviewer, ...options }) });
  return { model, calls, requests, critics };
}

async function streamed(call) {
  const errors = [];
  const result = streamText({ ...call, onError: ({ error }) => void errors.push(error) });
  let text = '';
  for await (const delta of result.textStream) text += delta;
  if (errors.length > 0) throw Object.assign(errors[0], { shown: text });
  const [providerMetadata, usage, steps] = await Promise.all([
    result.providerMetadata,
    result.usage,
    result.steps,
  ]);
  return { text, providerMetadata, usage, steps, output: await result.output };
}

const outcomesOf = ({ providerMetadata }) => providerMetadata.qgate.tries.map(({ outcome }) => outcome);

describe.each([
  ['generateText', generateText],
  ['streamText', streamed],
])('%s', (_name, run) => {
  const ask = (model, call = {}) => run({ model, prompt: TASK.prompt, ...call });

  test('a blocked answer goes back with its criticism, and only its revision is shown', async () => {
    const { model, calls } = await setUp(['A bad one.', 'Take queue one.']);
    const providerOptions = { qgate: { session: 'chat' }, own: { user: 'u' } };
    const result = await ask(model, { providerOptions });
    expect(result).toMatchObject({
      text: 'Take queue one.',
      usage: { inputTokens: 20, outputTokens: 10, inputTokenDetails: { cacheReadTokens: 4 } },
      providerMetadata: { own: { try: 2 }, qgate: { outcome: 'pass', session: 'chat' } },
    });
    expect(calls[1].prompt.slice(1)).toMatchObject([
      { role: 'assistant', content: [{ text: 'A bad one.' }] },
      { role: 'user', content: [{ text: expect.stringContaining('Retries are not bounded.') }] },
    ]);
    expect(calls.map((call) => Object.keys(call.providerOptions))).toEqual([['own'], ['own']]);
  });

  test('at the cap it stays blocked, however often its session was', async () => {
    const { model } = await setUp(
      [1, 2, 3, 4, 5].map((n) => `A bad one, ${n}.`),
      { maxRevisions: 4 },
    );
    const result = await ask(model, { providerOptions: { qgate: { session: 'chat' } } });
    expect([result.text, outcomesOf(result)]).toEqual(['A bad one, 5.', Array(5).fill('block')]);
  });

  test('a fallback takes the place of a blocked answer, which the decision keeps', async () => {
    const { model } = await setUp(['A bad one.', 'Take one.'], { maxRevisions: 0, fallback: 'Sorry.' });
    expect(await ask(model)).toMatchObject({
      text: 'Sorry.',
      providerMetadata: { qgate: { outcome: 'block', answer: 'A bad one.' } },
    });
    expect((await ask(model)).text).toBe('Take one.');
  });

  test.each([
    [new Error('Overloaded'), 'Overloaded', 10],
    [[SEARCH], 'tool call', 20],
  ])('a revision that fails leaves the earlier answer: %#', async (reply, words, inputTokens) => {
    const { model, calls } = await setUp(['A bad one.', reply]);
    expect(await ask(model, { tools })).toMatchObject({
      text: 'A bad one.',
      usage: { inputTokens },
      providerMetadata: { qgate: { outcome: 'block', revisionError: expect.stringContaining(words) } },
    });
    expect(calls.map(({ toolChoice }) => toolChoice.type)).toEqual(['auto', 'none']);
  });

  test('an accepted answer is not given up for a worse revision', async () => {
    const { model } = await setUp(['A fair one.', 'A bad one.'], { reviseOn: 'suggest', maxRevisions: 1 });
    const result = await ask(model);
    expect([result.text, result.providerMetadata.qgate.outcome]).toEqual(['A fair one.', 'suggest']);
    expect(outcomesOf(result)).toEqual(['suggest', 'block']);
  });

  test.each([
    [[], [], [{ role: 'tool', content: expect.stringContaining('durable') }]],
    [['search'], [{ id: 'queues', text: 'Queue one is durable.' }], []],
  ])('a tool step is not reviewed, with sourceTools %j', async (sourceTools, found, results) => {
    const { model, requests } = await setUp([[SEARCH], 'Take queue one.'], { sourceTools });
    const history = [
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: 'Hello to you.' },
    ];
    const { steps } = await run({
      model,
      system: 'Be brief.',
      messages: [...history, { role: 'user', content: TASK.prompt }],
      tools,
      stopWhen: stepCountIs(2),
      providerOptions: { qgate: { sources: ['There is queue one.'] } },
    });
    expect(steps.map(({ providerMetadata }) => providerMetadata.qgate?.outcome)).toEqual([undefined, 'pass']);
    expect(requests).toMatchObject([
      {
        prompt: TASK.prompt,
        sources: [{ id: '1', text: 'There is queue one.' }, ...found],
        history: [{ role: 'system', content: 'Be brief.' }, ...history, ...results],
      },
    ]);
  });

  test.each([
    ['{"pick": "one"}', 'one', 'pass'],
    ['Take one.', 'bad', 'block'],
  ])('structured output stays parseable when its revision is %s', async (revised, pick, outcome) => {
    const { model } = await setUp(['{"pick": "bad"}', revised]);
    const result = await ask(model, { output: Output.json() });
    expect([result.output, result.providerMetadata.qgate.outcome]).toEqual([{ pick }, outcome]);
  });

  test('a fallback withholds blocked structured output too', async () => {
    const { model } = await setUp(['{"pick": "bad"}'], { maxRevisions: 0, fallback: '{"pick": null}' });
    expect((await ask(model, { output: Output.json() })).output).toEqual({ pick: null });
  });

  test.each([
    [undefined, 1],
    ['Sorry.', 0],
  ])('with the fallback %j, blocked answers earn %i warning', async (fallback, warnings) => {
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const { model } = await setUp(['A bad one.', 'A bad one too.'], { maxRevisions: 0, fallback });
    await ask(model);
    await ask(model);
    expect(warn.mock.calls.filter(([message]) => /blocked answer/.test(message))).toHaveLength(warnings);
  });

  test('an abort ends the loop', async () => {
    const stop = new AbortController();
    const abort = () => {
      stop.abort();
      return 'A bad one again.';
    };
    const { model, calls } = await setUp(['A bad one.', abort, 'Take one.']);
    await expect(ask(model, { abortSignal: stop.signal })).rejects.toMatchObject({ name: 'AbortError' });
    expect(calls).toHaveLength(2);
  });

  test('bad options of a call are refused before the model is paid', async () => {
    const { model, calls } = await setUp([]);
    await expect(ask(model, { providerOptions: { qgate: { sources: 'text' } } })).rejects.toThrow('a list');
    expect(calls).toEqual([]);
  });
});

test.each([
  ['hold', ''],
  ['live', 'Half of'],
])('a stream that breaks off under %s is not reviewed', async (stream, shown) => {
  const broken = [
    { type: 'text', text: 'Half of' },
    { type: 'error', error: new Error('Cut off') },
  ];
  const { model, requests } = await setUp([broken], { stream });
  await expect(streamed({ model, prompt: 'Go' })).rejects.toMatchObject({ message: 'Cut off', shown });
  expect(requests).toEqual([]);
});

test('a live stream is not revised, and ends with its decision', async () => {
  const { model } = await setUp(['A bad one.'], { stream: 'live' });
  const result = await streamed({ model, prompt: TASK.prompt });
  expect([result.text, outcomesOf(result)]).toEqual(['A bad one.', ['block']]);
});

test.each([
  [{ maxRevisions: Infinity }, 'from 0 to 10'],
  [{ stream: 'live', fallback: 'Sorry.' }, 'cannot be replaced'],
  [{ reviewer: {}, preset: 'mature' }, 'preset cannot be given beside a reviewer'],
  [{ maxRetries: 1 }, 'maxRetries'],
])('%j is refused', (options, words) => {
  expect(() => reviewMiddleware(options)).toThrow(words);
});
