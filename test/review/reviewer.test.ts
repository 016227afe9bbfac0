import { readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { createReviewer } from '../../src/index.ts';
import { stopOwnClock } from '../support/clock.ts';
import { finding, scriptedReviewer, TASK } from '../support/reviewer.ts';

const fine = () => ({ score: 90 });
const poor = () => ({ score: 20, issues: [finding('major')] });
const doubtful = () => ({ score: 80, issues: [finding('minor')] });
const ARCHITECTURE = { taskType: 'ARCH_DESIGN' };

describe('what went wrong for others in production cannot happen:', () => {
  test('approval fatigue: one request a phase, and no second question about an approved issue', async () => {
    let issue = finding('minor');
    const reviewer = await scriptedReviewer(() => ({ score: 80, issues: [issue] }));
    await reviewer.ask(ARCHITECTURE);
    const second = await reviewer.ask(ARCHITECTURE);
    expect(second).toMatchObject({ outcome: 'approval', phase: 'phase_1_arch', approval: second.id });
    expect(await reviewer.approvals()).toMatchObject([
      { id: second.id, text: 'Take design 2.', issues: [issue] },
    ]);

    expect(await reviewer.approve(second.id, 'fine')).toMatchObject({
      status: 'approved',
      note: 'fine',
      text: null,
    });
    expect(await reviewer.outcomes(ARCHITECTURE, { ...ARCHITECTURE, session: 'other' })).toEqual([
      'suggest',
      'approval',
    ]);
    issue = finding('minor', 'The cache has no eviction policy.');
    expect(await reviewer.outcomes(ARCHITECTURE)).toEqual(['approval']);
  });

  test('a block loop: the fourth block in a row is a release, which is no pass', async () => {
    const reviewer = await scriptedReviewer(poor);
    expect(await reviewer.outcomes({}, {}, { class: 'QUERY' }, { session: 'other' }, {})).toEqual([
      'block',
      'block',
      'pass',
      'block',
      'block',
    ]);
    const released = await reviewer.ask({ answer: 'Last try.' });
    expect(released).toMatchObject({
      outcome: 'released',
      text: expect.stringMatching(/^Last try\.\n\n---\n\nqgate warning/),
    });
    expect(await reviewer.outcomes({}, { class: 'SIMPLE' }, {}, {}, {})).toEqual([
      'block',
      'pass',
      'block',
      'block',
      'block',
    ]);
  });

  test.each([
    ['minor', 'suggest'],
    ['major', 'block'],
  ])('harsh scores: 45 with a %s issue is a %s', async (severity, outcome) => {
    const reviewer = await scriptedReviewer(() => ({ score: 45, issues: [finding(severity)] }));
    expect(await reviewer.ask()).toMatchObject({ outcome, score: 45, reviewer: 'critics' });
  });

  test.each([{ maxReviews: 1 }, { maxUsd: 1 }, { maxUsdPerDay: 1 }])(
    'silent degradation: past %j, heuristics decide and say so',
    async (budget) => {
      stopOwnClock('date');
      const script = () => ({
        text: '{"score": 90, "issues": []}',
        usage: { inputTokens: 1, outputTokens: 333_000 },
      });
      const reviewer = await scriptedReviewer(script, { budget, model: { price: { input: 0, output: 1 } } });
      expect(await reviewer.ask()).toMatchObject({ degraded: null, cost: { usd: 0.999, estimated: false } });
      expect(await reviewer.ask()).toMatchObject({
        reviewer: 'heuristics',
        degraded: 'budget',
        text: expect.stringContaining('budget is spent'),
      });
      expect(reviewer.requests).toHaveLength(3);
      expect((await reviewer.ask({ session: 'other' })).degraded).toBe(budget.maxUsdPerDay ? 'budget' : null);
    },
  );

  test.each(['What does "analyse" mean?', '什么是风险评估？'])(
    'a misread query: %s costs nothing',
    async (prompt) => {
      const reviewer = await scriptedReviewer(poor);
      expect(await reviewer.review({ prompt, answer: 'x' })).toMatchObject({
        outcome: 'pass',
        class: 'QUERY',
        reviewer: 'none',
        score: null,
        text: 'x',
      });
      expect(reviewer.requests).toEqual([]);
    },
  );
});

describe('the text', () => {
  const answer = '\uFEFF  Take the second.\r\n\t\u001b[1m好。\n';

  test('of a block is the criticism, then the answer byte for byte', async () => {
    const { text } = await (await scriptedReviewer(poor)).ask({ answer });
    expect(text).toBe(
      `qgate blocked this answer (score 20 of 100).\n\n- [major] Retries are not bounded.\n\nThe original answer follows, unchanged.\n\n---\n\n${answer}`,
    );
  });

  test("of a suggestion follows the answer, in the prompt's language", async () => {
    const { text } = await (await scriptedReviewer(doubtful)).ask({ prompt: '比较这两种队列方案', answer });
    expect(text).toBe(`${answer}\n\n---\n\nqgate 建议：\n\n- [次要] Retries are not bounded.`);
  });

  test('of a pass is the answer alone', async () => {
    expect((await (await scriptedReviewer(fine)).ask({ answer })).text).toBe(answer);
  });
});

describe('critics', () => {
  test('are not paid twice for the same answer, even when asked at once', async () => {
    const reviewer = await scriptedReviewer(doubtful);
    const decisions = await Promise.all(
      ['a', 'b', 'c'].map((session) => reviewer.ask({ answer: 'Same.', session })),
    );
    expect(decisions.map(({ score }) => score)).toEqual([80, 80, 80]);
    expect(decisions.flatMap(({ cost }) => cost ?? [])).toEqual([{ usd: 0.0135, estimated: true }]);
    expect(reviewer.requests).toHaveLength(3);
  });

  test('are not asked about an answer that heuristics block', async () => {
    const reviewer = await scriptedReviewer(fine);
    expect(await reviewer.ask({ answer: ' ' })).toMatchObject({ outcome: 'block', reviewer: 'heuristics' });
    expect(reviewer.requests).toEqual([]);
  });

  test('that all fail leave it unverified, and use up no review', async () => {
    const reviewer = await scriptedReviewer(() => ({ status: 401 }), { budget: { maxReviews: 1 } });
    for (const _ of [1, 2]) {
      expect(await reviewer.ask({ answer: 'Same.' })).toMatchObject({
        outcome: 'unverified',
        score: null,
        degraded: 'model-error',
      });
    }
  });

  test('an answer too long for them does not pass by being too dear for the budget', async () => {
    const reviewer = await scriptedReviewer(fine);
    const answer = Array.from({ length: 9000 }, (_, index) => `第${index}项说明了第${index}种用法。`).join(
      '\n',
    );
    expect(await reviewer.ask({ answer })).toMatchObject({ outcome: 'unverified', degraded: 'budget' });
    expect(reviewer.requests).toEqual([]);
  });

  test('one that fails is left out of the mean, and the notice says so', async () => {
    const reviewer = await scriptedReviewer(({ critic }) =>
      critic === 'reasoning' ? { status: 401 } : fine(),
    );
    expect(await reviewer.ask()).toMatchObject({
      outcome: 'pass',
      score: 90,
      degraded: 'model-error',
      text: expect.stringContaining('incomplete'),
    });
  });

  test('that read only part cannot pass it', async () => {
    const reviewer = await scriptedReviewer(fine, { model: { maxCharacters: 10 } });
    expect((await reviewer.ask()).outcome).toBe('unverified');
  });

  test('without a model, heuristics decide and the decision says so', async () => {
    const decision = await createReviewer({ store: 'memory' }).review({ ...TASK, answer: 'The second.' });
    expect(decision).toMatchObject({
      outcome: 'pass',
      reviewer: 'heuristics',
      notes: [expect.stringContaining('No review.model')],
    });
  });
});

describe('settings', () => {
  test.each([
    [{}, {}, 'block'],
    [{ preset: 'initial' }, {}, 'suggest'],
    [{ preset: 'initial' }, ARCHITECTURE, 'suggest'],
    [{ preset: 'initial', approvals: true }, ARCHITECTURE, 'approval'],
    [{ preset: 'initial', convergence: { scoreThreshold: 58 } }, {}, 'block'],
    [{ preset: 'mature' }, { taskType: 'CODE_REVIEW' }, 'suggest'],
    [{ preset: 'mature', convergence: { scoreThreshold: 58 } }, { taskType: 'CODE_REVIEW' }, 'block'],
    [
      { convergence: { score_threshold: 90, task_type_override: { CODE_REVIEW: { score_threshold: 55 } } } },
      { taskType: 'CODE_REVIEW' },
      'suggest',
    ],
  ])('%j on %j makes 57 with a major issue a %s', async (settings, request, outcome) => {
    const reviewer = await scriptedReviewer(() => ({ score: 57, issues: [finding('major')] }), settings);
    expect(await reviewer.outcomes(request)).toEqual([outcome]);
  });

  test('observed work keeps its text, and makes no approval or block count', async () => {
    let script = poor;
    const reviewer = await scriptedReviewer(() => script());
    const creative = { taskType: 'CREATIVE' };
    expect(await reviewer.ask({ ...creative, answer: 'Roses.' })).toMatchObject({
      outcome: 'block',
      enforced: false,
      text: 'Roses.',
    });
    expect(await reviewer.outcomes(creative, creative, {})).toEqual(['block', 'block', 'block']);
    script = doubtful;
    expect(await reviewer.ask({ ...creative, phase: 'phase_1_arch' })).toMatchObject({
      outcome: 'approval',
      approval: null,
    });
    expect(await reviewer.approvals()).toEqual([]);
  });

  test('a type can be turned off, or enforced', async () => {
    const taskTypeOverride = { GENERAL: { mode: 'off' }, creative: { mode: 'enforce' } };
    const reviewer = await scriptedReviewer(poor, { convergence: { taskTypeOverride } });
    expect(await reviewer.ask()).toMatchObject({ outcome: 'unverified', enforced: false, reviewer: 'none' });
    expect((await reviewer.ask({ taskType: 'CREATIVE' })).enforced).toBe(true);
  });

  test('a misspelt option or request is refused', async () => {
    expect(() => createReviewer({ presett: 'stable' })).toThrow('Did you mean preset?');
    const reviewer = createReviewer({ store: 'memory' });
    await expect(reviewer.review({ prompt: 'x' })).rejects.toThrow('The answer must be text');
    await expect(reviewer.review({ prompt: 'x', answer: '', class: 'HARD' })).rejects.toThrow('one of QUERY');
  });
});

test('an id never comes to stand for other text or issues than it did', async () => {
  const [earlier, later] = [finding('minor'), finding('minor', 'The cache has no eviction policy.')];
  let issue = earlier;
  const reviewer = await scriptedReviewer(() => ({ score: 80, issues: [issue] }));
  const first = await reviewer.ask({ ...ARCHITECTURE, answer: 'Use a queue.' });
  expect((await reviewer.ask({ ...ARCHITECTURE, answer: 'Use a queue.' })).approval).toBe(first.id);
  issue = later;
  await reviewer.ask(ARCHITECTURE);
  const last = await reviewer.ask({ ...ARCHITECTURE, answer: 'Use a cache.' });

  for (const answer of [reviewer.approve, reviewer.reject]) {
    await expect(answer(first.id)).rejects.toThrow(
      `The request ${first.id} was replaced, as its session went on. Read the new one with \`qgate approvals ${last.id}\`.`,
    );
  }
  expect(await reviewer.approvals()).toMatchObject([
    { id: last.id, status: 'pending', textKind: 'answer', text: 'Use a cache.', issues: [later, earlier] },
  ]);
});

test('a decision that asked nobody cannot be approved', async () => {
  const reviewer = await scriptedReviewer(poor);
  const { id } = await reviewer.ask();
  await expect(reviewer.approve(id)).rejects.toThrow(`The decision ${id} (block) has no request to answer.`);
});

test('a request keeps an answer whole up to its limit, and cuts no character in two', async () => {
  const reviewer = await scriptedReviewer(fine);
  const numbers = Array.from({ length: 200_000 }, (_, number) => number).join(' ');
  const start = `\`\`\`js\n${numbers}`.slice(0, 1024 * 1024 - 1);
  const copyOf = async (answer: string) => {
    await reviewer.ask({ ...ARCHITECTURE, class: 'SIMPLE', answer });
    return (await reviewer.approvals())[0].text.slice(start.length);
  };
  expect([await copyOf(`${start}y`), await copyOf(`${start}yz`), await copyOf(`${start}😀`)]).toEqual([
    'y',
    'y\n[The rest is left out.]',
    '\n[The rest is left out.]',
  ]);
});

test('in memory no file is made, and a faulty onDecision changes nothing', async () => {
  const onDecision = vi.fn((decision) => {
    decision.issues.length = 0;
    throw new Error('faulty');
  });
  const decision = await (await scriptedReviewer(poor, { onDecision })).ask();
  expect(decision.issues).toHaveLength(1);
  expect(onDecision.mock.calls).toMatchObject([[{ id: decision.id }]]);
  expect(readdirSync(process.env.HOME)).toEqual([]);
});

test.each([
  [null, 'null'],
  [[{ type: 'text' }], 'of type array'],
  [7, 'of type number'],
])('an answer of %j is refused for what it is', async (answer, shown) => {
  const reviewer = await scriptedReviewer(fine);
  await expect(reviewer.ask({ answer })).rejects.toThrow(
    `The answer must be text of at most 16 MB, but is ${shown}.`,
  );
});

test('the limit on an answer counts bytes, as it does for a file', async () => {
  const reviewer = createReviewer({ store: 'memory' });
  await expect(reviewer.review({ prompt: 'Go', answer: '长'.repeat(6_000_000) })).rejects.toThrow(
    'The answer must be text of at most 16 MB, but is longer.',
  );
  await reviewer.close();
});
