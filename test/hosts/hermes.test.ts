import { expect, test } from 'vitest';
import { hermes } from '../../src/hosts/hermes/adapter.ts';

const TURN = { session: 's', cwd: '/app' };

test.each([
  [
    { hook: 'pre_llm_call', prompt: '' },
    { type: 'prompt', prompt: '' },
  ],
  [{ hook: 'pre_verify' }, { type: 'verify' }],
  [
    { hook: 'transform_llm_output', answer: 'Done.' },
    { type: 'deliver', answer: 'Done.' },
  ],
  [{ hook: 'post_llm_call' }, { type: 'delivered' }],
])('reads %j', (payload, event) => {
  expect(hermes.read({ ...TURN, ...payload })).toEqual({ host: 'hermes', ...TURN, ...event });
});

test('ignores a hook that it does not know, and refuses one that lacks a field', () => {
  expect(hermes.read({ ...TURN, hook: 'on_session_end' })).toBeNull();
  expect(() => hermes.read({ ...TURN, hook: 'transform_llm_output' })).toThrow('sent no "answer"');
});
