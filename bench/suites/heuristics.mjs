import assert from 'node:assert/strict';
import { createReviewer } from 'qgate';
import { ratio, timeInterleaved } from '../support/measure.mjs';

export const title = 'Classification and heuristics';

const PROMPT = 'fix the failing test in the cache module';

export async function* measure() {
  const reviewer = await createReviewer({ store: 'memory' });
  const reviewOf = (answer) => ({ run: () => reviewer.review({ prompt: PROMPT, answer }) });

  const small = reviewOf(agentAnswer(4096));
  assert.match(JSON.stringify(await small.run()), /"reviewer":"heuristics"/);
  const times = await timeInterleaved({ small }, 501);
  yield { label: 'review() of a 4 KB answer', value: times.small, unit: 'ms', limit: 1 };

  for (const [kind, build] of Object.entries({ answer: agentAnswer, hostile: hostileAnswer })) {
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

/** Long runs of what patterns backtrack on. */
function hostileAnswer(length) {
  const units = [' ', '~', '"', '[insert ', 'XXX ', '} ', '*', '\n'];
  return `{"${units.map((unit) => unit.repeat(length / units.length / unit.length)).join('x\n')}x`;
}
