import { expect, onTestFinished, test, vi } from 'vitest';
import { createReviewer } from '../../src/index.ts';
import { toHistory, toSources } from '../../src/review/common-forms.ts';
import { finding, scriptedReviewer, TASK } from '../support/reviewer.ts';

test('revise gives the criticism in the language of the prompt, and no empty message', async () => {
  const { revise } = await scriptedReviewer(() => ({ score: 90 }));
  const generate = vi.fn().mockResolvedValueOnce('').mockResolvedValueOnce('建议使用第一种队列。');
  expect(await revise({ ...TASK, prompt: '比较两种队列设计，并推荐一种。', generate })).toMatchObject({
    outcome: 'pass',
    answer: '建议使用第一种队列。',
    tries: [{ outcome: 'block', answer: '' }, { outcome: 'pass' }],
  });
  expect(generate.mock.calls.flat()).toEqual([
    [],
    [
      { role: 'assistant', content: '（没有回答）' },
      { role: 'user', content: expect.stringContaining('[严重]') },
    ],
  ]);
});

const REFUND = { prompt: 'How long do I have?', sources: ['Refunds are given for 14 days.'] };

test.each([
  [undefined, 'You have 30 days.', ['suggest', 'pass']],
  ['block', 'You have 30 days.', ['suggest']],
  [undefined, "I'm sorry, but I can't help with that.", ['suggest']],
  ['suggest', "I'm sorry, but I can't help with that.", ['suggest', 'pass']],
])('with reviseOn %s and no model, %j has the tries %j', async (reviseOn, answer, outcomes) => {
  const reviewer = createReviewer({ store: 'memory' });
  onTestFinished(() => reviewer.close());
  const { tries } = await reviewer.revise({
    ...REFUND,
    answer,
    reviseOn,
    generate: () => 'You have 14 days.',
  });
  expect(tries.map(({ outcome }) => outcome)).toEqual(outcomes);
});

test.each([
  ['once', [], 1],
  ['nowhere if a checker objects', [{ use: 'secrets' }], 0],
])('an unsourced card number is quoted %s', async (_name, checkers, times) => {
  const reviewer = createReviewer({ store: 'memory', checkers });
  onTestFinished(() => reviewer.close());
  const generate = vi.fn().mockResolvedValue('It goes back to 4539578763621486.');
  const { issues } = await reviewer.revise({ ...REFUND, generate, maxRevisions: 1 });
  const mentions = (text) => text.split('4539578763621486').length - 1;
  expect(issues.map(({ rule }) => rule)).toContain('unsourced-figure');
  expect([JSON.stringify(issues), generate.mock.lastCall[0][1].content].map(mentions)).toEqual([
    times,
    times,
  ]);
});

test("a checker's reason reaches the model, once", async () => {
  const signed = ({ answer }) => ({ pass: answer.endsWith('Ann'), score: 0, reason: 'Sign it as Ann.' });
  const { revise } = await scriptedReviewer(() => ({ score: 90 }), {
    checkers: [{ name: 'signed', fn: signed }],
  });
  const generate = vi.fn().mockResolvedValue('Take one, says Bo.');
  expect((await revise({ ...TASK, generate, maxRevisions: 1 })).outcome).toBe('block');
  expect(generate.mock.lastCall[0][1].content.match(/Sign it as Ann/g)).toHaveLength(1);
});

test.each([
  ['observed', { score: 10, issues: [finding('critical')] }, { mode: 'observe' }, 'block'],
  ['unverified', { status: 400 }, {}, 'unverified'],
])('an answer that is %s is not sent back', async (_name, reply, options, outcome) => {
  const { revise } = await scriptedReviewer(() => reply, options);
  const generate = vi.fn();
  expect((await revise({ ...TASK, answer: 'Take one.', generate })).outcome).toBe(outcome);
  expect(generate).not.toHaveBeenCalled();
});

test('one reviewer in memory serves many chats at once', async () => {
  const { ask, revise } = await scriptedReviewer(() => ({ score: 90 }));
  const decisions = await Promise.all(
    Array.from({ length: 24 }, async (_, index) => {
      // Each starts a step later than the last, so that some begin inside another's transaction.
      for (let step = 0; step < index * 5; step++) await null;
      const session = `chat-${index}`;
      if (index % 2) return ask({ session, class: 'SIMPLE' });
      return revise({ ...TASK, session, generate: () => `Take design ${index}.` });
    }),
  );
  expect(decisions.map(({ outcome, degraded, notes }) => [outcome, degraded, notes])).toEqual(
    Array(24).fill(['pass', null, []]),
  );
});

test('an unknown field is warned of once, and the review goes on', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { outcomes } = await scriptedReviewer(() => ({ score: 90 }));
  expect(await outcomes({ task_type: 'CREATIVE' }, { task_type: 'CREATIVE', contexts: [] })).toEqual([
    'pass',
    'pass',
  ]);
  expect(warn.mock.calls.map(([message]) => message)).toEqual([
    'The field "task_type" is unknown, and is ignored. Did you mean "taskType"?',
    'The field "contexts" is unknown, and is ignored. Did you mean "sources"?',
  ]);
});

test.each([
  [
    ['a', { id: 7, text: 'b' }],
    ['a', { id: 7, text: 'b' }],
  ],
  [
    { documents: [{ page_content: 'a', metadata: { year: 2020 } }] },
    [{ text: 'a\nmetadata: {"year":2020}' }],
  ],
  [{ results: ['a'], total: 41 }, ['a', { text: 'total: 41' }]],
  [{ id: 'order', price: 12 }, [{ id: 'order', text: 'price: 12' }]],
])('sources are read from %j', (given, sources) => {
  expect(toSources(given)).toEqual(sources);
});

test.each([
  [
    {
      messages: [
        { role: 'user', content: [{ type: 'text', text: 'Q' }, { type: 'image_url' }] },
        { role: 'assistant', content: null, tool_calls: [] },
        { role: 'assistant', content: 'A' },
      ],
    },
  ],
  [
    [
      { role: 'user', parts: [{ text: 'Q' }] },
      { role: 'model', parts: [{ type: 'reasoning', text: 'Hm' }, { text: 'A' }] },
    ],
  ],
  [
    [
      { type: 'human', data: { content: 'Q' } },
      { type: 'ai', content: 'A' },
    ],
  ],
  [
    {
      conversations: [
        { from: 'human', value: 'Q' },
        { from: 'gpt', value: 'A' },
      ],
    },
  ],
  [[['Q', 'A']]],
  [
    [
      ['human', 'Q'],
      ['ai', 'A'],
    ],
  ],
])('a history is read from %j', (given) => {
  expect(toHistory(given)).toEqual([
    { role: 'user', content: 'Q' },
    { role: 'assistant', content: 'A' },
  ]);
});
