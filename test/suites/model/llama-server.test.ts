// A real server and a real, very small model: these tests are about the protocol, and none is about judgement.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { type ModelSettings, TooLongError } from '../../../src/models/completion.ts';
import { createCompletion } from '../../../src/models/create-completion.ts';
import { mostUsage, runCritics } from '../../../src/review/critics/run-critics.ts';
import { REQUEST } from '../../review/critics/request.ts';

const CACHE = process.env.QGATE_TEST_MODEL_DIR ?? `${homedir()}/.cache/qgate-test-model`;
const KEY = 'made-up-key-0123456789';
/** The model's token for ` [],`. */
const EMPTY_LIST_TOKEN = 15261;
const TIMEOUT_MS = 180_000;
const PROVIDERS = ['openai-compatible', 'anthropic'] as const;

vi.setConfig({ testTimeout: TIMEOUT_MS, hookTimeout: TIMEOUT_MS });

let baseUrl = '';
let stop = () => {};

beforeAll(async () => {
  if (!existsSync(`${CACHE}/model.gguf`))
    throw new Error('There is no model. Run test/suites/model/install.sh.');
  vi.stubEnv('LLAMA_KEY', KEY);
  vi.stubEnv('WRONG_KEY', 'another-made-up-key');
  const options = '--host 127.0.0.1 --port 0 --ctx-size 2048 --parallel 1 --threads 1 --offline'.split(' ');
  const server = spawn(`${CACHE}/tools/bin/llama-server`, [
    ...options,
    '--model',
    `${CACHE}/model.gguf`,
    '--api-key',
    KEY,
  ]);
  stop = () => server.kill();
  let log = '';
  baseUrl = await new Promise((resolve, reject) => {
    const read = (chunk: Buffer) => {
      log += chunk;
      const address = /listening on (http:\S+)\s/.exec(log)?.[1];
      if (address) resolve(`${address}/v1`);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    once(server, 'close').then(() => reject(new Error(`llama-server ended:\n${log}`)), reject);
  });
});

afterAll(() => {
  stop();
});

const completion = (provider: ModelSettings['provider'], apiKeyEnv = 'LLAMA_KEY') =>
  createCompletion({ provider, baseUrl, name: 'test', apiKeyEnv });
const asking = (prompt: string) => ({
  system: 'Be helpful.',
  prompt,
  maxOutputTokens: 3,
  signal: AbortSignal.timeout(TIMEOUT_MS),
});

test('three critics, held to the schema, give verdicts within what was reserved', async () => {
  // Left alone, so small a model lists issues until it is cut off. The server takes a bias only in a request.
  const send = fetch;
  const steering = vi.spyOn(globalThis, 'fetch').mockImplementation((url, init) => {
    const body = { ...JSON.parse(`${init?.body}`), logit_bias: { [EMPTY_LIST_TOKEN]: 100 } };
    return send(url, { ...init, body: JSON.stringify(body) });
  });
  onTestFinished(() => steering.mockRestore());

  const request = { ...REQUEST, maxOutputTokens: 100 };
  const critique = await runCritics(request, {
    complete: completion('openai-compatible'),
    timeoutMs: TIMEOUT_MS,
  });
  expect(critique.checks.map(({ status }) => status)).not.toContain('skip');
  expect(critique.usage.inputTokens).toBeGreaterThan(1000);
  expect(critique.usage.inputTokens).toBeLessThanOrEqual(mostUsage(request).inputTokens);
});

test.each(PROVIDERS)('%s: text, usage and the output limit come through', async (provider) => {
  const reply = await completion(provider)(asking('Tell a long story about the sea.'));
  expect(reply).toMatchObject({
    text: expect.stringMatching(/\w/),
    isCutOff: true,
    usage: { outputTokens: 3 },
  });
});

test.each(PROVIDERS)('%s: a request past the context is recognised', async (provider) => {
  await expect(completion(provider)(asking('water '.repeat(3000)))).rejects.toThrow(TooLongError);
});

test.each(PROVIDERS)('%s: a wrong key fails every critic, at no cost', async (provider) => {
  expect(
    await runCritics(REQUEST, { complete: completion(provider, 'WRONG_KEY'), timeoutMs: TIMEOUT_MS }),
  ).toMatchObject({
    score: null,
    gaps: ['every critic failed: access was denied (HTTP 401); check review.model.apiKeyEnv'],
    usage: { inputTokens: 0, outputTokens: 0 },
  });
});
