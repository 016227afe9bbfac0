import { describe, expect, test, vi } from 'vitest';
import { gateChecker, QualityGate, validateQualityChecker } from '../../src/index.ts';

const scoring = (name, score, settings = {}) => ({
  name,
  fn: async () => ({ pass: score >= 0.5, score }),
  ...settings,
});
const crashing = (name, settings = {}) => ({ name, fn: () => JSON.parse('{'), ...settings });
const gateOf = (checkers, options?) =>
  checkers.reduce((gate, checker) => gate.register(checker), new QualityGate(options));

test('a result has its checks, and nothing of the input', async () => {
  const fn = (result, context) => ({ pass: true, score: result.n * context.factor, reason: 'fine', result });
  expect(await gateOf([{ name: 'a', weight: 2, fn }]).check({ n: 2 }, { factor: 3 })).toEqual({
    pass: true,
    verified: true,
    score: 1,
    threshold: 0.6,
    aggregate: 'weighted-mean',
    checks: [{ name: 'a', status: 'pass', pass: true, score: 1, weight: 2, reason: 'fine' }],
    failures: [],
    gaps: [],
  });
});

test('the registry lists, refuses a twin and unregisters', () => {
  const gate = gateOf([scoring('a', 1, { tags: ['x'] })]);
  expect(gate.list()).toEqual([{ name: 'a', weight: 1, description: '', tags: ['x'], required: false }]);
  expect(gate.checkers[0].fn).toBeTypeOf('function');
  expect(() => gate.register(scoring('a', 0))).toThrow('already registered');
  expect([gate.size, gate.unregister('a'), gate.unregister('a'), gate.size]).toEqual([1, true, false, 0]);
});

test.each([
  null,
  {},
  { name: 'a' },
  ...[{ weight: -1 }, { weight: Number.NaN }, { weight: '1' }, { tags: 'x' }, { timeout: 0 }].map((fault) =>
    scoring('a', 1, fault),
  ),
])('%j is no checker', (checker) => {
  expect(validateQualityChecker(checker)).toEqual({
    valid: false,
    reason: expect.stringContaining('must be'),
  });
  expect(() => new QualityGate().register(checker)).toThrow('Cannot register');
});

test('the threshold can change, but only to a number from 0 to 1', async () => {
  const gate = gateOf([scoring('a', 0.7)]);
  gate.threshold = 0.8;
  expect((await gate.check({})).failures).toEqual(['the score of 0.7 is under 0.8']);
  for (const threshold of [70, -1, Number.NaN, '0.5'])
    expect(() => new QualityGate({ threshold })).toThrow('from 0 to 1');
  expect(() => new QualityGate({ aggregate: 'mean' })).toThrow('one of weighted-mean, min, all-pass');
});

test('only and tags both narrow the selection', async () => {
  const gate = gateOf([
    scoring('a', 1, { tags: ['x'] }),
    scoring('b', 1, { tags: ['x', 'y'] }),
    scoring('c', 1),
  ]);
  const names = async (options) =>
    (await gate.check({}, {}, options)).checks.map(({ name }) => name).join('');
  expect(
    await Promise.all([{ tags: ['x'] }, { only: ['c', 'a'] }, { only: ['a', 'c'], tags: ['x'] }].map(names)),
  ).toEqual(['ab', 'ac', 'a']);
});

describe('pass and verified', () => {
  const good = scoring('good', 1, { weight: 9 });
  test.each([
    [
      'three scores at the threshold',
      ['a', 'b', 'c'].map((name) => scoring(name, 0.7)),
      { threshold: 0.7 },
      {},
      true,
      true,
    ],
    ['an outweighed failure', [good, scoring('b', 0)], {}, {}, true, true],
    ['a required failure', [good, scoring('b', 0, { required: true })], {}, {}, false, true],
    [
      'a failure under all-pass, at any threshold',
      [scoring('b', 0)],
      { aggregate: 'all-pass', threshold: 0 },
      {},
      false,
      true,
    ],
    ['one crash', [good, crashing('b')], {}, {}, true, false],
    ['a required crash', [good, crashing('b', { required: true })], {}, {}, false, false],
    ['only crashes', [crashing('a'), crashing('b')], { threshold: 0 }, {}, false, false],
    ['an empty selection', [good], {}, { tags: ['none'] }, true, false],
    ['an unknown name', [good], {}, { only: ['good', 'god'] }, true, false],
    ['an unknown tag', [{ ...good, tags: ['x'] }], {}, { tags: ['x', 'y'] }, true, false],
    [
      'strict, and an unknown tag',
      [{ ...good, tags: ['x'] }],
      { strict: true },
      { tags: ['x', 'y'] },
      false,
      false,
    ],
    ['strict, and one crash', [good, crashing('b')], { strict: true }, {}, false, false],
    ['strict, and an empty selection', [good], {}, { tags: ['none'], strict: true }, false, false],
    ['strict, and an unknown name', [good], { strict: true }, { only: ['good', 'god'] }, false, false],
  ])('%s', async (_name, checkers, gateOptions, checkOptions, pass, verified) => {
    expect(await gateOf(checkers, gateOptions).check({}, {}, checkOptions)).toMatchObject({ pass, verified });
  });
});

test.each([
  { pass: true, score: Number.NaN },
  { pass: true },
  { pass: true, score: '1' },
  { pass: 'no', score: 1 },
  null,
])('the answer %j fails with a score of 0', async (answer) => {
  const result = await gateOf([scoring('good', 1), { name: 'odd', fn: () => answer }]).check({});
  expect(result).toMatchObject({ pass: false, score: 0.5, checks: [{}, { status: 'fail', score: 0 }] });
});

test('checkers run side by side, and are reported in order', async () => {
  let release: () => void;
  const waiting = {
    name: 'a',
    fn: () => new Promise((resolve) => (release = () => resolve({ pass: true, score: 1 }))),
  };
  const releasing = { name: 'b', fn: () => release() ?? { pass: true, score: 1 } };
  expect((await gateOf([waiting, releasing]).check({})).checks.map(({ name }) => name)).toEqual(['a', 'b']);
});

test('a time-out skips the checker and aborts its signal', async () => {
  const fn = vi.fn(() => new Promise(() => {}));
  const { checks } = await gateOf([{ name: 'stuck', timeout: 5, fn }]).check({});
  expect(checks[0]).toMatchObject({
    status: 'skip',
    pass: false,
    reason: 'could not check: timed out after 5 ms',
  });
  expect(fn.mock.calls[0][2].signal.aborted).toBe(true);
});

test('a cancelled check does not pass on what had finished', async () => {
  const controller = new AbortController();
  const gate = gateOf([scoring('quick', 1), { name: 'stuck', fn: () => new Promise(() => {}) }], {
    onCheck: () => controller.abort(),
  });
  expect(await gate.check({}, {}, { signal: controller.signal })).toMatchObject({
    pass: false,
    checks: [{ status: 'pass' }, { status: 'skip' }],
  });
});

test.each([
  () => JSON.parse('{'),
  () => Promise.reject(new Error('x')),
  (check) => Object.assign(check, { score: 1 }),
])('a faulty onCheck changes nothing (%#)', async (fault) => {
  const onCheck = vi.fn(fault);
  expect(await gateOf([scoring('a', 0.2)], { onCheck }).check({})).toMatchObject({ pass: false, score: 0.2 });
  expect(onCheck).toHaveBeenCalledTimes(1);
});

describe('gateChecker', () => {
  const check = (cmd) =>
    gateOf([scoring('good', 1, { weight: 99 }), gateChecker({ name: 'test', cmd })]).check({});

  test('no mean outvotes a red command', async () => {
    expect((await check('true')).pass).toBe(true);
    expect(await check('exit 3')).toMatchObject({
      pass: false,
      failures: ['test failed: exited with code 3'],
    });
  });

  test('a setting left undefined keeps its default', () => {
    expect(
      gateChecker({ name: 'test', cmd: 'true' }, { name: undefined, required: undefined }),
    ).toMatchObject({ name: 'test', required: true });
  });

  test('a dry run is not a pass', async () => {
    process.env.QGATE_DRY_RUN = '1';
    expect(await check('true')).toMatchObject({ pass: false, verified: false });
  });
});
