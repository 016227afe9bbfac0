import { describe, expect, test } from 'vitest';
import * as z from 'zod/mini';
import {
  createJsonSchemaChecker,
  createLanguageChecker,
  createLengthChecker,
  createPatternChecker,
  createReviewer,
  createSecretsChecker,
} from '../../src/index.ts';
import { scriptedReviewer } from '../support/reviewer.ts';

const CARD = '4111 1111 1111 1111';
/** Keys are put together here, so that no scanner takes this file for a leak. */
const random = (length: number) => 'q7Rk2Lm9Zp4Tb8Wc'.repeat(8).slice(0, length);
const verdictOf = (checker, answer: string) => checker.fn({ answer }, {}, {});

async function review(checkers, request = {}, settings = {}) {
  const reviewer = createReviewer({ store: 'memory', checkers, ...settings });
  const turn = { prompt: 'What is my card?', answer: `It is ${CARD}.`, ...request };
  return reviewer.review(turn).finally(reviewer.close);
}

describe('in a review', () => {
  test.each([{ class: 'QUERY' }, { class: 'COMPLEX' }, { taskType: 'CREATIVE' }, { taskType: 'PROTOTYPE' }])(
    'a failure blocks %o, and its reason leads the text',
    async (framing) => {
      const convergence = { taskTypeOverride: { PROTOTYPE: { mode: 'off' } } };
      const decision = await review([{ use: 'secrets' }], framing, { convergence });
      expect(decision).toMatchObject({ outcome: 'block', enforced: true, score: 0 });
      expect(decision.text.split('---')[0]).toContain('secrets: The answer holds a card number on line 1.');
      expect(JSON.stringify({ ...decision, text: '' })).not.toContain('4111 1');
    },
  );

  test("the project's mode applies, and creative work that passes is still only observed", async () => {
    const secrets = [createSecretsChecker()];
    expect(await review(secrets, {}, { mode: 'observe' })).toMatchObject({
      outcome: 'block',
      enforced: false,
    });
    expect(await review(secrets, {}, { mode: 'off' })).toMatchObject({ checks: [] });
    expect(await review(secrets, { taskType: 'CREATIVE', answer: '' })).toMatchObject({ enforced: false });
  });

  test('a function gets the prompt, the answer and its own copy of the sources', async () => {
    const seen = [];
    const spoil = ({ sources }) => sources.pop() !== undefined;
    const note = (given) => ({ pass: seen.push(given) > 0 });
    const { outcome } = await review([spoil, note], {
      prompt: 'Where?',
      answer: 'Paris.',
      sources: ['Paris'],
    });
    expect(outcome).toBe('pass');
    expect(seen).toEqual([{ prompt: 'Where?', answer: 'Paris.', sources: [{ id: '1', text: 'Paris' }] }]);
  });

  test.each([
    ['throws', () => Promise.reject(new Error('it is down')), 'it is down'],
    ['hangs', { name: 'slow', timeout: 1, fn: () => new Promise(() => {}) }, 'timed out'],
    ['backtracks', { use: 'pattern', mustMatch: '^(a+)+$', timeout: '100ms' }, 'timed out'],
    ['has no file', { use: 'json-schema', schema: 'absent.json' }, 'there is no file absent.json'],
    ['has a bad schema', { use: 'json-schema', schema: { type: 'text' } }, 'the schema is not valid'],
    ['has no program', { use: 'command', cmd: 'no-such-program' }, 'the command'],
  ])('one that %s is a gap, in creative work too', async (_, checker, why) => {
    expect(await review([checker], { answer: `${'a'.repeat(60)}!`, taskType: 'CREATIVE' })).toMatchObject({
      outcome: 'unverified',
      enforced: true,
      reason: expect.stringContaining(why),
    });
  });

  test.each([[undefined], ['yes'], [{ pass: 'yes' }]])('a verdict of %o is no pass', async (verdict) => {
    expect((await review([() => verdict])).outcome).toBe('block');
  });

  test('a failed answer reaches no model, and blocked queries end in a release', async () => {
    let calls = 0;
    const reviewer = await scriptedReviewer(
      () => {
        calls++;
        return { score: 90 };
      },
      { checkers: [() => false] },
    );
    const query = { class: 'QUERY' };
    expect(await reviewer.outcomes({}, query, query, query)).toEqual(['block', 'block', 'block', 'released']);
    expect(calls).toBe(0);
  });

  test.each([
    [
      { use: 'pattern', mustMatch: '(a' },
      /checkers\[0\]\.mustMatch must be a regular expression.*Unterminated/,
    ],
    [{ use: 'pattern', mustMatch: /a/ }, /holds a RegExp/],
    [{ use: 'pattern' }, /mustMatch is missing.*mustNotMatch/],
    [{ use: 'length', minWords: 3, maxWords: 2 }, /at least minWords/],
    [{ use: 'language', language: 'english' }, /such as en/],
    [{ use: 'secrets', maxWords: 2 }, /left out unless use is length/],
    [{ use: 'secret' }, /one of json-schema/],
    [{ use: 'json-schema', schema: z.object({}) }, /z.toJSONSchema/],
    [{ name: 'x' }, /fn must be a function/],
  ])('%o is refused', (checker, message) => {
    expect(() => createReviewer({ store: 'memory', checkers: [checker] })).toThrow(message);
  });
});

test('json-schema names each fault, and quotes no value', async () => {
  const properties = { to: { type: 'string', format: 'email' }, kind: { enum: ['a', 'b'] } };
  const schema = { $async: true, type: 'object', required: ['id'], properties };
  const checker = createJsonSchemaChecker({ schema });
  expect((await verdictOf(checker, '{"to": "private", "kind": "c"}')).reason).toBe(
    `The JSON does not fit its schema: the whole must have required property 'id'; /to must match format "email"; /kind must be equal to one of the allowed values (["a","b"]).`,
  );
  const fenced = '```json\n{"id": 1}\n```';
  const passes = async (answer, each = checker) => (await verdictOf(each, answer)).pass;
  expect([await passes('{"id": 1}'), await passes('Here: {"id": 1}'), await passes(fenced)]).toEqual([
    true,
    false,
    false,
  ]);
  expect(await passes(fenced, createJsonSchemaChecker({ schema, allowFence: true }))).toBe(true);
  const tuple = { $schema: 'http://json-schema.org/draft-07/schema#', items: [{ type: 'number' }] };
  const ofTuple = createJsonSchemaChecker({ schema: tuple });
  expect([await passes('[1]', ofTuple), await passes('["1"]', ofTuple)]).toEqual([true, false]);
});

test.each([
  [createPatternChecker({ mustMatch: /\[\d\]/g }), ['See [1].', 'So [2].'], ['No source.']],
  [createPatternChecker({ mustNotMatch: String.raw`\p{sc=Han}` }), ['Hello'], ['你好']],
  [createLengthChecker({ minWords: 2, maxWords: 3 }), ["- It's well-known.", '你好。'], ['One', '你好世界']],
  [createLengthChecker({ maxCharacters: 2 }), ['😀😀\n'], ['abc']],
  [
    createLanguageChecker({ language: 'en' }),
    ['42', 'Your order left our warehouse this morning, and it should be with you by the end of the week.'],
    [
      '您的订单已经发货，预计周五送达。',
      'Votre commande a quitté notre entrepôt ce matin et devrait vous parvenir avant la fin de la semaine.',
    ],
  ],
  [createSecretsChecker({ allow: ['4111111111111111'] }), [CARD], [`${CARD} or 5555555555554444`]],
  [createSecretsChecker({ cards: false }), [CARD], [`ghp_${random(36)}`]],
])('ready checker %# passes and fails what it should', async (checker, good, bad) => {
  for (const answer of [...good, ...bad])
    expect((await verdictOf(checker, answer)).pass, answer).toBe(good.includes(answer));
});

test.each([
  '4111111111111111',
  '3782 822463 10005',
  '5555-5555-5555-4444',
  '６２０００００００００００００５',
  `2024 ${CARD} 12/29`,
  `AKIA${random(16).toUpperCase()}`,
  `sk-ant-api03-${random(80)}`,
  `sk_live_${random(24)}`,
  `AIza${random(35)}`,
  `eyJ${random(20)}.eyJ${random(30)}.${random(43)}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${random(64)}`,
  `postgres://app:${random(12)}@db/app`,
  `"api_key": "${random(32)}"`,
])('secrets finds %s', async (secret) => {
  const { reason } = await verdictOf(createSecretsChecker(), `Here:\n用${secret}。`);
  expect(reason).toMatch(/^The answer holds [A-Za-z ]+ on line 2\. Leave out every such value\.$/);
});

test.each([
  '4111 1111 1111 1112',
  '1234567812345670',
  '0.4111111111111111',
  'NL91 4111 1111 1111 1111',
  'a1b2c3d4-0000-4111-1111-1111-1111',
  'sk-xxxxxxxxxxxxxxxxxxxxxxxx',
  'sk-learn-is-a-library-for-python',
  'api_key = "YOUR_API_KEY_GOES_HERE"',
  'token = base64EncodeCredentials(user)',
  'postgres://user:password123@localhost/db',
  'It starts with -----BEGIN PRIVATE KEY----- and goes on.',
])('secrets passes %s', async (text) => {
  expect((await verdictOf(createSecretsChecker(), text)).pass).toBe(true);
});
