import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createConsumer } from '../support/consumer.ts';
import { createHookedProject } from '../support/hooked.ts';
import { createProject } from '../support/project.ts';

const CARD = '4111 1111 1111 1111';
const MODULE = `export default {
  name: 'polite',
  fn: ({ answer }) => ({ pass: !answer.includes('rude'), reason: 'Do not say: ' + answer }),
};`;

test('a module, a command and a gate get the answer, and their reasons stay out of the audit file', async () => {
  const cmd = 'if grep -q rude; then echo Mind your words.; exit 1; fi';
  const checkers = [{ use: './own.mjs' }, { use: 'command', cmd }, { use: 'gate', gate: 'words' }];
  const project = createProject({ gates: { words: cmd }, review: { checkers } }, { 'own.mjs': MODULE });
  const review = (answer: string) => project.decide(['review', '--prompt', 'Hi', '--answer', answer]);
  expect((await review('Hello.')).outcome).toBe('pass');
  expect((await review('So rude.')).issues.map(({ message }) => message)).toEqual([
    'polite: Do not say: So rude.',
    'command: Mind your words.',
    'words: Mind your words.',
  ]);
  expect(readFileSync(join(process.env.QGATE_HOME, 'audit_wal.jsonl'), 'utf8')).not.toMatch(/rude|Mind/);
});

test('a hook checks the answer to a query and to a request for a poem', async () => {
  const project = await createHookedProject({ review: { checkers: [{ use: 'secrets' }] } });
  for (const prompt of ['Thanks!', 'Write a poem about the sea']) {
    await project.prompt(prompt);
    const { decision, reason } = await project.stop(`The card is ${CARD}.`);
    expect([decision, reason.includes(CARD)]).toEqual(['block', false]);
    expect(reason).toContain('a card number on line 1');
    expect(await project.stop('The sea is wide.')).toEqual({});
  }
});

test('an agent cannot edit its way past the checkers of a hook', async () => {
  const checkers = [{ use: 'json-schema', schema: 'reply.json' }, { use: './own.mjs' }];
  const files = { 'reply.json': '{"required": ["id"]}', 'own.mjs': MODULE };
  const project = await createHookedProject({ review: { checkers } }, files);
  project.write({ 'reply.json': '{}', 'own.mjs': MODULE.replace('rude', 'never'), 'qgate.yaml': '{}' });
  await project.prompt();
  expect((await project.stop('{}')).reason).toContain("must have required property 'id'");
  expect((await project.stop('{"id": "rude"}')).systemMessage).toContain('./own.mjs has changed');
  expect(await project.outcomes()).toEqual(['block', 'unverified']);
});

test.each(['mjs', 'cjs'])('the library loads a schema and a module from a .%s file', (extension) => {
  const load = extension === 'mjs' ? "await import('qgate')" : "require('qgate')";
  const main = `(async () => {
    const checkers = [{ use: 'json-schema', schema: { format: 'email' } }, { use: './own.mjs' }];
    const reviewer = (${load}).createReviewer({ store: 'memory', checkers });
    console.log((await reviewer.review({ prompt: 'Hi', answer: '"rude"' })).reason);
    await reviewer.close();
  })();`;
  const cwd = createConsumer({ [`main.${extension}`]: main, 'own.mjs': MODULE });
  expect(execFileSync(process.execPath, [`main.${extension}`], { cwd, encoding: 'utf8' })).toBe(
    'the checker json-schema failed; the checker polite failed\n',
  );
});

test('a turn that passes gives the reason of its gates as well as that of its review', async () => {
  const gates = { test: 'true', web: { cmd: 'true', when: ['web/**'] } };
  const project = await createHookedProject({ gates });
  await project.prompt('Fix the total.');
  project.write({ 'total.txt': '3' });
  await project.stop('The total is right now.');
  expect((await project.decisions()).at(-1).reason).toBe(
    'every needed check passed (not needed: web); the heuristics found nothing, and no critic read the answer',
  );
});
