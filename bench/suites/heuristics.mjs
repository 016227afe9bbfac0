import assert from 'node:assert/strict';
import { createReviewer } from 'qgate';
import { ratio, timeInterleaved } from '../support/measure.mjs';

export const title = 'Classification and heuristics';

const PROMPT = 'fix the failing test in the cache module';

export async function* measure() {
  const reviewer = await createReviewer({ store: 'memory' });
  const reviewOf = (request) => ({ run: () => reviewer.review(request) });

  const small = reviewOf({ prompt: PROMPT, answer: agentAnswer(4096) });
  assert.match(JSON.stringify(await small.run()), /"reviewer":"heuristics"/);
  const times = await timeInterleaved({ small }, 501);
  yield { label: 'review() of a 4 KB answer', value: times.small, unit: 'ms', limit: 1 };

  const grounded = retrievalOf(4096);
  const { checks, issues } = await reviewer.review(grounded);
  assert(checks.some(({ name }) => name === 'unsourced-figure') && issues.length === 0);
  const { withSources } = await timeInterleaved({ withSources: reviewOf(grounded) }, 201);
  yield { label: 'the same with 20 KB of sources', value: withSources, unit: 'ms', limit: 5 };

  const requests = {
    answer: (length) => ({ prompt: PROMPT, answer: agentAnswer(length) }),
    hostile: (length) => ({ prompt: PROMPT, answer: hostileAnswer(length) }),
    sources: retrievalOf,
  };
  for (const [kind, build] of Object.entries(requests)) {
    const { medium, large } = await timeInterleaved(
      { medium: reviewOf(build(1e5)), large: reviewOf(build(1e6)) },
      11,
    );
    yield ratio(`time per byte, 1 MB to 100 KB (${kind})`, large, 10 * medium, 2);
  }
}

/** Prose, a list and code, with no fault to stop a heuristic early. */
function agentAnswer(length) {
  let text = '';
  for (let step = 0; text.length < length; step++) {
    text += `Step ${step} reads the key before it writes entry ${step}. A stale value in slot ${step} is dropped.\n\n`;
    text += `- Updated src/cache/part-${step}.ts\n\n\`\`\`ts\nconst entry${step} = await cache.get(key);\n\`\`\`\n\n`;
  }
  return text;
}

/** An answer with figures, dates, quotations and citations, and sources of five times its length that hold them all. */
function retrievalOf(length) {
  const factOf = (shop) =>
    `On March ${1 + (shop % 28)}, 2024, shop ${shop} sold ${1400 + 7 * shop} units, and its manager said "demand was better than in week ${shop}"`;
  let answer = '';
  for (let shop = 0; answer.length < length; shop++) answer += `${factOf(shop)} [${1 + (shop % 5)}].\n`;
  const sources = ['', '', '', '', ''];
  for (let shop = 0; sources[4].length < length; shop++)
    sources[shop % 5] +=
      `${factOf(shop)}. The staff put this down to the weather and to a new display by the door. `;
  return { prompt: 'How did the shops do? Answer in at least 100 words.', answer, sources };
}

/** Long runs of what patterns backtrack on. */
function hostileAnswer(length) {
  const units = [' ', '~', '"', '[insert ', 'XXX ', '} ', '*', '\n'];
  return `{"${units.map((unit) => unit.repeat(length / units.length / unit.length)).join('x\n')}x`;
}
