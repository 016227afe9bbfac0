import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { qualityAggregateScore as aggregate, QUALITY_AGGREGATE } from '../../src/score/index.ts';

const unit = fc.double({ min: 0, max: 1, noNaN: true }).map(Math.abs);
const weight = fc.oneof(fc.constant(0), fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }));
const check = fc.record({ pass: fc.boolean(), score: unit, weight });
const checks = fc.array(check, { minLength: 1 });
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 500 });

describe.each(Object.values(QUALITY_AGGREGATE))('%s', (strategy) => {
  test('lies between 0 and 1, whatever it is given', () => {
    holds(fc.array(fc.record({ pass: fc.boolean(), score: fc.double(), weight: fc.double() })), (wild) => {
      const score = aggregate(wild, strategy);
      return score >= 0 && score <= 1;
    });
  });

  test('does not depend on the order', () => {
    const shuffled = checks.chain((list) =>
      fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length })),
    );
    holds(shuffled, ([one, other]) => aggregate(one, strategy) === aggregate(other, strategy));
  });

  test('ignores skipped checks', () => {
    holds(
      checks,
      check,
      (list, extra) =>
        aggregate([...list, { ...extra, status: 'skip' }], strategy) === aggregate(list, strategy),
    );
  });

  test('does not fall when a check improves', () => {
    holds(checks, unit, ([first, ...rest], score) => {
      const better = { ...first, pass: true, score: Math.max(first.score, score) };
      return aggregate([better, ...rest], strategy) >= aggregate([first, ...rest], strategy) - 2e-12;
    });
  });
});

test('the mean lies between the lowest score and the highest', () => {
  holds(
    checks,
    (list) =>
      aggregate(list) >= aggregate(list, 'min') &&
      aggregate(list) <= Math.max(...list.map(({ score }) => score)),
  );
});

test.each([
  [[{ score: 1, weight: 3 }, { score: 0 }], 'weighted-mean', 0.75],
  [[{ score: 0.1 }, { score: 0.2 }], 'weighted-mean', 0.15],
  [
    [
      { score: 1, weight: 0 },
      { score: 0.5, weight: 0 },
    ],
    'weighted-mean',
    0.75,
  ],
  [[{ score: 1 }, { score: Number.NaN }, {}, { score: 1 }], 'weighted-mean', 0.5],
  [[{ score: 0.9 }, { score: 0.2 }], 'min', 0.2],
  [[{ pass: true, score: 0.1 }], 'all-pass', 1],
  [[{ pass: true }, { pass: false, score: 1 }], 'all-pass', 0],
  [[], 'min', 1],
])('%j by %s is %s', (list, strategy, score) => {
  expect(aggregate(list, strategy)).toBe(score);
});

test('only true counts as a pass under all-pass', () => {
  expect(aggregate(JSON.parse('[{"pass": "false"}]'), 'all-pass')).toBe(0);
});
