import { describe, expect, test } from 'vitest';
import { REACH_TIME_LIMIT, stoppedClock } from '../support/clock.ts';
import { createProject } from '../support/project.ts';

const CHECKERS = [
  { use: 'duration', tolerance: 0.15 },
  { use: 'threshold', field: 'confidence', min_value: 0.8 },
];
const GOOD = '{"target_duration": 60, "total_duration": 65, "confidence": 0.9}';

function score(checkers, { files = {}, args = ['-'], input = GOOD, ...config } = {}) {
  return createProject({ score: { threshold: 0.7, checkers }, ...config }, files).decide(['score', ...args], {
    input,
  });
}

test('a result is scored and recorded', async () => {
  const project = createProject({ score: { checkers: CHECKERS } }, { 'r.json': GOOD.replace('0.9', '0.4') });
  const { exit, ...decision } = await project.decide(['score', 'r.json']);
  expect({ exit, ...decision }).toMatchObject({
    exit: 1,
    outcome: 'block',
    score: 46,
    task: 'r.json',
    checks: [
      { name: 'duration-accuracy', status: 'pass', score: 1 },
      { name: 'threshold-confidence', status: 'fail', score: 0.25 },
    ],
  });
  expect((await project.qgate(['log', '--json'])).json()).toEqual([decision]);
});

test.each([
  ['r.json', `\uFEFF${GOOD}\r\n`],
  ['r.yaml', '\uFEFFtarget_duration: 60\r\n\r\ntotal_duration: 65 # 秒\r\nconfidence: .9\r\n'],
])('%s reads as Windows saves it', async (file, text) => {
  expect(await score(CHECKERS, { files: { [file]: text }, args: [file] })).toMatchObject({
    exit: 0,
    score: 100,
  });
});

test.each([
  [CHECKERS, { args: ['absent.json'] }, 'there is no such file'],
  [
    CHECKERS,
    { files: { 'r.json': GOOD.slice(0, -3) }, args: ['r.json'] },
    'r.json: it is truncated, or not valid JSON',
  ],
  [CHECKERS, { input: Buffer.from(`\uFEFF${GOOD}`, 'utf16le') }, 'Save it as UTF-8'],
  [CHECKERS, { input: '' }, 'stdin holds no result'],
  [CHECKERS, { args: ['-', '--only', 'duration'] }, 'Choose from duration-accuracy, threshold-confidence'],
  [[{ use: 'duraton' }], {}, 'qgate.yaml:1: score.checkers[0].use must be one of protagonist, duration'],
  [[{ use: 'threshold', field: 'x' }], {}, 'minValue is missing'],
  [[{ use: 'lint', tolerance: 1 }], {}, 'left out unless use is duration'],
  [[...CHECKERS, { use: './m.mjs' }], { files: { 'm.mjs': 'export default []' } }, 'is an empty list'],
  [[{ use: './absent.mjs' }], {}, 'Cannot use the checker module'],
  [
    [{ use: './m.mjs' }],
    { files: { 'm.mjs': 'export const x = 1' } },
    'its default export must be a checker',
  ],
])('bad input is refused (%#)', async (checkers, options, message) => {
  expect(await score(checkers, options)).toMatchObject({
    exit: 2,
    error: { message: expect.stringContaining(message) },
  });
});

test('nothing checked is not a pass', async () => {
  expect(await score([])).toMatchObject({ exit: 4, score: null });
  expect(await score(CHECKERS, { args: ['-', '--tag', 'none'] })).toMatchObject({ exit: 4, score: null });
});

test('a gate can be a checker', async () => {
  const decision = await score([...CHECKERS, { use: 'gate', gate: 'test', weight: 0 }], {
    gates: { test: 'echo 2 of 3 failed >&2; false' },
  });
  expect(decision).toMatchObject({ exit: 1, reason: 'test failed: exited with code 1' });
  expect(decision.checks.map(({ output }) => output)).toEqual([undefined, undefined, '2 of 3 failed']);
});

describe("the user's own module", () => {
  test('may export a list, print, and leave a timer running', async () => {
    const module = `setInterval(() => {}, 1000); console.log('noise');
      module.exports = ['a', 'b'].map((name) => ({ name, fn: (result) => ({ pass: true, score: result.confidence }) }));`;
    const decision = await score([{ use: './m.cjs' }], { files: { 'm.cjs': module } });
    expect(decision).toMatchObject({ exit: 0, score: 90, checks: [{ name: 'a' }, { name: 'b' }] });
  });

  test('has its signal aborted once it has timed out, and stderr holds only what it printed', async () => {
    const module = `import { execSync } from 'node:child_process';
      export default { name: 'own', fn: (result, context, { signal }) => new Promise(() => {
        signal.addEventListener('abort', () => console.log('aborted'));
        execSync('${REACH_TIME_LIMIT}');
      }) };`;
    const project = createProject(
      { score: { checkers: [{ use: './m.mjs', timeout: 500 }] } },
      { 'm.mjs': module },
    );
    const { stderr } = await project.qgate(['score', '-', '--json'], { input: GOOD, env: stoppedClock() });
    expect(stderr).toBe('aborted\n');
  });

  test.each([
    [`throw new Error('boom')`, 'boom', {}],
    ['process.exit(0)', 'the module exited with code 0', {}],
    ['for (;;);', 'timed out after 500 ms', { timeout: 500 }],
  ])('is unverified when it does `%s`', async (body, why, limit) => {
    const files = { 'm.mjs': `export default { name: 'own', fn() { ${body} } };` };
    const decision = await score([...CHECKERS, { use: './m.mjs', ...limit }], { files });
    expect(decision).toMatchObject({ exit: 4, outcome: 'unverified', reason: `own could not check: ${why}` });
  });
});
