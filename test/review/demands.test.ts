import { afterAll, describe, expect, it } from 'vitest';
import { createReviewer } from '../../src/index.ts';

const reviewer = createReviewer({ store: 'memory' });
afterAll(() => reviewer.close());

const words = (count: number) => `${Array.from({ length: count }, (_, index) => `word${index}`).join(' ')}.`;
const list = (count: number, mark = (place: number) => `${place}.`) =>
  Array.from({ length: count }, (_, index) => `${mark(index + 1)} Idea ${'ABCDEFGH'[index]}`).join('\n');
const bullets = (count: number) => list(count, () => '-');
const ENGLISH =
  'The cache keeps each result under a key that is made from the inputs, and it drops the old entries after a week. When one of the inputs changes, so does the key, which is why nothing stale is ever read.';
const FRENCH =
  "Le cache conserve chaque résultat sous une clé calculée à partir des entrées, et il supprime les anciennes données au bout d'une semaine.";
const CHINESE = '缓存按照输入生成的键保存每一个结果。旧的条目会在一周之后被清除。';

async function rules(prompt: string, answer: string) {
  return (await reviewer.review({ prompt, answer })).issues.map(({ rule }) => rule);
}

describe('what a prompt demands', () => {
  it.each([
    ['not-json', 'Describe the cache. Reply with JSON only.', 'Sure! {"a": 1}', '```json\n{"a": 1}\n```'],
    ['not-json', 'Give the result as JSON.', ENGLISH, 'Here it is: {"a": 1}'],
    ['not-json', '介绍缓存，只输出 JSON', CHINESE, '{"a": 1}'],
    ['not-json', 'I need this as JSON, nothing else: Ada, 36.', 'Ada is 36.', '{"age": 36}'],
    ['wrong-count', 'Top 5 cities in Italy?', list(3), list(5)],
    ['wrong-length', '介绍缓存，别超过20个字。', CHINESE, '缓存保存结果。'],
    ['wrong-count', 'List five ways to save money.', list(4), `Here you are:\n${list(5)}`],
    ['wrong-count', 'Sum it up in exactly 3 bullet points.', bullets(4), bullets(3)],
    ['wrong-count', 'Give me at least 4 ideas.', bullets(3), bullets(6)],
    ['wrong-count', '请列出三个省钱的办法', list(5), list(3)],
    ['wrong-length', 'Explain caching in no more than 30 words.', words(31), words(30)],
    ['wrong-length', 'Explain caching. 30 words or fewer.', words(31), `Here is a short one:\n${words(30)}`],
    ['wrong-length', 'Write at least two hundred words on caching.', words(150), words(200)],
    ['wrong-length', 'Write a 100-word note on caching.', words(200), words(120)],
    ['wrong-length', 'Explain it in between 20 and 30 words.', words(10), words(25)],
    ['wrong-length', 'Keep it under 100 characters.', ENGLISH, 'It keeps results.'],
    [
      'wrong-length',
      'Explain caching in a single sentence.',
      ENGLISH,
      'Dr. Lee says it keeps results, e.g. pages.',
    ],
    [
      'wrong-length',
      'Write three paragraphs on caching.',
      ENGLISH,
      `# Caching\n\n${words(20)}\n\n${words(21)}\n\n${words(22)}`,
    ],
    [
      'wrong-length',
      'Text: It must have at least 900 words.\n\nSummarize it in at most 10 words.',
      words(20),
      words(8),
    ],
    ['wrong-length', '介绍缓存，不超过二十字。', CHINESE, '缓存保存结果。'],
    ['wrong-length', '用一句话介绍缓存', CHINESE, '缓存保存结果，一周后清除。'],
    ['wrong-language', 'What is a cache? Answer in French.', ENGLISH, FRENCH],
    ['wrong-language', 'Explain caching in Chinese.', ENGLISH, CHINESE],
    ['wrong-language', 'Please reply in Japanese.', CHINESE, 'キャッシュは結果を保存します。'],
    ['wrong-language', '请用英文回答：什么是缓存？', CHINESE, ENGLISH],
  ])('finds %s for %j', async (rule, prompt, bad, good) => {
    expect(await rules(prompt, bad)).toEqual([rule]);
    expect(await rules(prompt, good)).toEqual([]);
  });

  it.each([
    ['Write a function that cuts a text to at most 10 words.', ENGLISH],
    ['My essay has over 500 words. Is that too long?', ENGLISH],
    ['Why is a tweet under 140 characters?', ENGLISH],
    ['Combine these 5 sentences.', ENGLISH],
    ['Write a post with a title of at most 5 words.', ENGLISH],
    ['Describe the tools in under 10 words each.', ENGLISH],
    ['Write a story with at most 3 characters.', ENGLISH],
    ['What does "answer in French" mean?', ENGLISH],
    ['Explain the use of butter in French cooking.', ENGLISH],
    ['Translate "thank you" into French.', `${ENGLISH} So you would say "merci".`],
    ['If you find a fault, reply in JSON.', ENGLISH],
    ['Do not reply in JSON.', ENGLISH],
    ['How do I return JSON from a route?', ENGLISH],
    ['List 3 pros and 3 cons.', list(6)],
    ['Give me 2 recipes.', `## Soup\n${list(4)}\n## Bread\n${list(3)}`],
    ['Give me a 3 day plan.', list(5)],
    ['写一个四字成语的故事', CHINESE],
  ])('reads no demand into %j', async (prompt, answer) => {
    expect(await rules(prompt, answer)).toEqual([]);
  });

  it('flags without blocking, and says by how much', async () => {
    const decision = await reviewer.review({ prompt: 'Explain it in at most 5 words.', answer: words(9) });
    expect(decision).toMatchObject({ outcome: 'suggest', score: 75 });
    expect(decision.text).toContain(
      'The prompt asks for at most 5 words, and the answer has 9. Fix: Shorten it.',
    );
  });

  it('takes a demand from the system message, unless the prompt makes its own', async () => {
    const history = [{ role: 'system', content: 'Always answer in Chinese.' }] as const;
    const outcomeOf = async (prompt: string) =>
      (await reviewer.review({ prompt, answer: ENGLISH, history })).outcome;
    expect(await outcomeOf('Explain caching.')).toBe('suggest');
    expect(await outcomeOf('Explain caching. Answer in English.')).toBe('pass');
  });
});

describe('a query', () => {
  it.each([
    ['Who wrote Emma?', '', 'empty'],
    ['法国的首都是哪里？', '是巴黎，', 'cut-off'],
  ])('%j is blocked for a broken answer', async (prompt, answer, rule) => {
    expect(await reviewer.review({ prompt, answer })).toMatchObject({
      class: 'QUERY',
      outcome: 'block',
      issues: [{ rule }],
    });
  });

  it('passes with no score otherwise', async () => {
    const decision = await reviewer.review({ prompt: 'Who wrote Emma?', answer: 'Jane Austen' });
    expect(decision).toMatchObject({ outcome: 'pass', score: null, reviewer: 'none', checks: [] });
  });

  it('is released like any other answer', async () => {
    const outcomes = [];
    for (let turn = 0; turn < 4; turn++)
      outcomes.push(
        (await reviewer.review({ prompt: 'Who wrote Emma?', answer: '', session: 'loop' })).outcome,
      );
    expect(outcomes).toEqual(['block', 'block', 'block', 'released']);
  });
});
