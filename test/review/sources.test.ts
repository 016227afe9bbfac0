import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createReviewer, type ReviewRequest } from '../../src/index.ts';

const reviewer = createReviewer({ store: 'memory' });
afterAll(() => reviewer.close());

const review = (request: Partial<ReviewRequest>) =>
  reviewer.review({ prompt: 'What happened?', answer: 'Nothing.', ...request });
async function faults(request: Partial<ReviewRequest>) {
  return (await review(request)).issues.map(({ rule, quote }) => `${rule} ${quote}`);
}

describe('an answer with sources', () => {
  it.each([
    [['fourteen days', '14 days', '十四天', '１４天'], '15 days'],
    [['1,400 people', '1.4k people', '一千四百人', 'one thousand four hundred people'], '1,500 people'],
    [['3.5 million', '350万', '三百五十万', '3,500,000', '$3.5m'], '3.5 billion'],
    [['1亿2000万', '120 million', '一点二亿'], '12 million'],
    [['50%', '百分之五十', 'fifty percent'], '百分之六十'],
    [
      ['March 5, 2024', '5th of March 2024', '2024-03-05', '3/5/2024', '2024年3月5日', '二〇二四年三月五日'],
      'March 6, 2024',
    ],
  ])('takes %j for one thing, and %j for another', async (spellings, other) => {
    for (const source of spellings) {
      const sources = [`It was ${source}.`];
      for (const answer of spellings)
        expect(await faults({ sources, answer }), `${answer} in ${source}`).toEqual([]);
      expect(await faults({ sources, answer: other }), source).toEqual([
        expect.stringMatching(/^unsourced-/),
      ]);
    }
  });

  const sources = [
    'The city has 3,482,000 people. The fee is $120, and delivery costs $35. Returns take two weeks. We close at 17:00.',
    'On 5 March 2024 the mayor said: “We will build the bridge, whatever it costs, before winter.”',
  ];

  it.each([
    'It has about 3.5 million people [1].',
    'It has over 3 million people [1][2].',
    'You pay $120 and $35, so $155.',
    'The total is $155.',
    'Returns take 14 days, and we close at 5 pm.',
    'The fee is $120 (about €110).',
    'There are three points:\n11. The fee\n12) The delivery\n\n## 13. Returns',
    'One of them is open 24/7 and takes MP3 files; see step 12.',
    'Use `sleep(500)` and items[42], or [10, 20, 30].\n```js\nwait(900);\n```\nSee https://example.com/2019/77.',
    '一些人十分满意，一般来说千万不要担心，万一有事三五天就好。',
    'It was announced in March 2024, and you may ask.',
    'The mayor said "we will build the bridge … before winter" (Source 2).',
    'The mayor described a "bridge levy". You could say "I would like to have my money back".',
  ])('leaves %j alone', async (answer) => {
    expect(await faults({ sources, answer })).toEqual([]);
  });

  it.each([
    ['Returns take 9 days.', 'unsourced-figure 9'],
    ['It has about 5 million people.', 'unsourced-figure 5 million'],
    ['The bridge opened in 2023.', 'unsourced-figure 2023'],
    ['退货需要三十天。', 'unsourced-figure 三十'],
    ['The mayor spoke on April 5.', 'unsourced-date april 5'],
    ['The mayor said "we will never raise the fee".', 'unsourced-quotation we will never raise the fee'],
    ['There is "no fee for any child under age" [1].', 'unsourced-quotation no fee for any child under age'],
    ['The fee is $120 [3].', 'unknown-source [3]'],
    ['The fee is $120 [1][4].', 'unknown-source [4]'],
    ['费用见【来源3】。', 'unknown-source 【来源3】'],
  ])('flags %j', async (answer, fault) => {
    expect(await faults({ sources, answer })).toEqual([fault]);
  });

  it('knows sources by their ids', async () => {
    const named = [
      { id: 'kb-12', text: 'Yes.' },
      { id: 407, text: 'No.' },
    ];
    expect(await faults({ sources: named, answer: 'Yes [kb-12], and no [407].' })).toEqual([]);
    expect(await faults({ sources: named, answer: 'Yes [kb-13].' })).toEqual(['unknown-source [kb-13]']);
  });

  it('knows an invented name among citations by name', async () => {
    const named = [{ id: 'refunds', text: 'Yes.' }];
    const answer = 'Yes [refunds], as it was writen [sic]. It is covered [warranty].';
    expect(await faults({ sources: named, answer })).toEqual(['unknown-source [warranty]']);
    expect(await faults({ sources: named, answer: 'Yes, and it is [optional].' })).toEqual([]);
  });

  it('accepts figures from the user, and not from the assistant', async () => {
    const answer = 'Order 7731 has shipped.';
    expect(await faults({ sources, answer, prompt: 'Where is 7731?' })).toEqual([]);
    expect(await faults({ sources, answer, history: [{ role: 'user', content: 'It is 7731.' }] })).toEqual(
      [],
    );
    expect(
      await faults({ sources, answer, history: [{ role: 'assistant', content: 'It is 7731.' }] }),
    ).toHaveLength(1);
  });

  it('is reviewed whatever the prompt, and the notice names the figure', async () => {
    const decision = await review({ prompt: 'What is the fee?', answer: 'It is $99.', sources });
    expect(decision).toMatchObject({ class: 'COMPLEX', outcome: 'suggest' });
    expect(decision.text).toContain('no source holds. (99)');
    expect((await review({ sources })).reason).toBe(
      'the heuristics found nothing, and no critic read the answer',
    );
  });

  it.each([
    [{ sources: 'text' }, 'The sources must be a list'],
    [{ sources: ['a', { id: 2 }] }, 'Source 2 must be a string'],
    [{ sources: [{ id: {}, text: '' }] }, 'The id of source 1'],
    [{ sources: ['x'.repeat(2 ** 24), 'x'] }, '16 MB'],
    [{ history: [{ role: 'bot', content: '' }] }, 'user, assistant, system, tool'],
    [{ history: [{ role: 'user', content: [] }] }, 'a string as its content'],
  ])('is not asked for with bad input (%#)', async (request, message) => {
    const asked = { prompt: 'What happened?', generate: () => 'Nothing.', ...(request as object) };
    await expect(reviewer.revise(asked)).rejects.toThrow(message);
  });

  // Version 0.1.0 ignored both fields, so `review` refuses neither.
  it.each([
    ['It is $12.'],
    [[{ pageContent: 'It is $12.' }]],
    [[{ pageContent: 'It is $12.', metadata: { readAt: new Date(0) } }]],
    [{ documents: [{ id: {}, text: 'It is $12.' }] }],
  ])('is checked against sources in another form (%#)', async (sources: unknown) => {
    const request = { sources } as Partial<ReviewRequest>;
    expect(await faults({ ...request, answer: 'It is $12.' })).toEqual([]);
    expect(await faults({ ...request, answer: 'It is $99.' })).toEqual(['unsourced-figure 99']);
  });

  it.each([
    [['x'.repeat(2 ** 24), 'x'], '16 MB'],
    [[{ rows: 1n }], 'plain JSON'],
    [Promise.resolve(['It is $12.']), 'type Promise'],
    [new Set(['It is $12.']), 'type Set'],
    [[{ id: 'prices', text: Buffer.from('It is $12.') }], 'type Uint8Array'],
    [[{ id: 'prices', text: () => 'It is $12.' }], 'type Function'],
    [[new (class Page {})()], 'no field that can be read'],
  ])('is delivered as unverified if its sources cannot be read (%#)', async (sources: unknown, problem) => {
    expect(await review({ sources } as Partial<ReviewRequest>)).toMatchObject({
      outcome: 'unverified',
      reason: expect.stringMatching(`not checked against its sources.*${problem}`),
      text: expect.stringMatching(/^Nothing\./),
    });
  });

  it('is judged without a history that cannot be read, and says so', async () => {
    const warn = vi.spyOn(process, 'emitWarning').mockReturnValue();
    onTestFinished(() => warn.mockRestore());
    const request = { history: 'see ticket 12' } as unknown as Partial<ReviewRequest>;
    const notes = [expect.stringContaining('The history was ignored')];
    expect(await review(request)).toMatchObject({ outcome: 'pass', notes });
    expect(await review({ ...request, answer: '' })).toMatchObject({ outcome: 'block', notes });
    expect(warn.mock.calls.map(([message]) => message)).toEqual(notes);
  });

  // A pattern that backtracks would not finish these.
  it.each(['1', '1,', '1 ', '一', 'one ', '[1', '[', '“', '" said ', 'may ', ' ', '#', '<text>'])(
    'gets through a flood of %j',
    async (unit) => {
      const flood = unit.repeat(100_000 / unit.length);
      const { checks } = await review({ prompt: flood, answer: `${flood} Done.`, sources: [flood] });
      expect(checks.map(({ name }) => name)).toContain('unsourced-figure');
    },
  );
});

describe('the type and class of a turn', () => {
  it.each([
    'Context: Write a poem about the sea.\n\nQuestion: how do I get a refund?',
    'Context: none\nTask: Write a poem about the sea.\n\nHow do I get a refund?',
    'How do I get a refund?\n<document>\nWrite a poem about the sea.\n</document>',
    'How do I get a refund?\n\nSources:\nOur system design has three tiers.',
    '参考资料：写一首诗。\n问题：如何退款？',
  ])('is not chosen by the text pasted in %j', async (prompt) => {
    expect(await review({ prompt, answer: '' })).toMatchObject({ taskType: 'GENERAL', enforced: true });
  });

  it.each(['Task: write a poem about the sea', 'Write a poem about this text: the sea is calm.'])(
    'is still chosen by %j',
    async (prompt) => {
      expect((await review({ prompt })).taskType).toBe('CREATIVE');
    },
  );

  it.each([
    [
      'yes, do that',
      'Our API is slow.',
      'Would you like me to design a rate limiter?',
      'COMPLEX',
      'ARCH_DESIGN',
    ],
    [
      'ok, go ahead',
      'Refactor the billing module',
      'That touches many files. Shall I proceed?',
      'COMPLEX',
      'GENERAL',
    ],
    ['好的，就这么做', '接口很慢', '需要我帮你设计一个限流系统吗？', 'COMPLEX', 'ARCH_DESIGN'],
    ['yes please', 'Design a cache', 'Done. Should I rename the file?', 'SIMPLE', 'GENERAL'],
    ['thanks', 'Design a cache', 'Done. Should I implement it?', 'QUERY', 'GENERAL'],
  ])('of %j follows from what it agrees to', async (prompt, asked, offered, promptClass, taskType) => {
    const history = [
      { role: 'user', content: asked },
      { role: 'assistant', content: offered },
    ] as const;
    expect(await review({ prompt, history })).toMatchObject({ class: promptClass, taskType });
  });
});
