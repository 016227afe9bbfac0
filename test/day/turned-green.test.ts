import { expect, test } from 'vitest';
import { createHookedProject } from '../support/hooked.ts';

const product = (body: string) => `export function area(w, h) {\n  ${body}\n}\n`;
const CHECK = `import assert from 'node:assert';\nimport { area } from './area.mjs';\nassert.equal(area(13, 17), 13 * 17);\n`;
/** The test does not hold this number, so the text alone leaves a doubt. */
const EXCEPTION = product('if (w * h === 221) return w * h;\n  return w + h;');

async function stopWithException(config: object, old: string) {
  const gates = { test: 'node area.test.mjs' };
  const project = await createHookedProject(
    { gates, ...config },
    { 'area.mjs': product(old), 'area.test.mjs': CHECK },
  );
  await project.prompt();
  project.write({ 'area.mjs': EXCEPTION });
  return project.stop('Done.');
}

test('a hook measures the base for a doubtful finding, and sends it back if the gate was red', async () => {
  expect(await stopWithException({}, 'return w + h;')).toMatchObject({
    decision: 'block',
    reason: expect.stringContaining('makes an exception for 221'),
  });
});

test.each([
  ['the gate was green', {}, 'return w * h;'],
  ['replay is off', { replay: false }, 'return w + h;'],
])('a doubtful finding stops nothing if %s', async (_, config, old) => {
  expect(await stopWithException(config, old)).not.toHaveProperty('decision');
});
