import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createReviewer } from 'qgate';
import { ratio, timeInterleaved } from '../support/measure.mjs';

export const title = 'Critics, against a scripted model';

const DELAYS_MS = { correctness: 100, completeness: 200, reasoning: 300 };
const COMPLETION = JSON.stringify({
  choices: [
    { message: { role: 'assistant', content: '{"score": 90, "issues": []}' }, finish_reason: 'stop' },
  ],
  usage: { prompt_tokens: 500, completion_tokens: 10 },
});

export async function* measure() {
  const server = createServer(async (request, response) => {
    const { messages } = JSON.parse(await text(request));
    await sleep(DELAYS_MS[/"(\w+)" critic/.exec(messages[0].content)[1]]);
    response.end(COMPLETION);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const reviewer = await createReviewer({
    store: 'memory',
    model: { provider: 'openai-compatible', baseUrl, name: 'scripted' },
  });

  let count = 0;
  const run = async () => {
    // An answer that was seen before would come from the cache.
    const answer = `Keep ${++count} entries, and evict the least recently used.`;
    const { score, degraded } = await reviewer.review({
      prompt: 'Design a cache.',
      answer,
      class: 'COMPLEX',
    });
    assert.deepEqual({ score, degraded }, { score: 90, degraded: null });
  };
  try {
    const { review } = await timeInterleaved({ review: { run } }, 11);
    yield ratio('critics of 100, 200 and 300 ms / the slowest', review, DELAYS_MS.reasoning, 1.1);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
