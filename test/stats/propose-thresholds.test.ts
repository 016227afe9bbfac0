import { expect, test } from 'vitest';
import { decide } from '../../src/decision/decide.ts';
import { policyFor } from '../../src/review/review-policy.ts';
import { proposeThresholds } from '../../src/stats/propose-thresholds.ts';
import { decision } from '../support/records.ts';

/** Some decisions as the default policy would have made them. */
function labelled(times, label, score, { issues = [], failures = [], ...more } = {}) {
  const ruling = decide({ failures, gaps: [], issues, grade: { score, by: 'critics' } }, undefined, more);
  return Array(times).fill(decision('d', { ...ruling, reviewer: 'critics', score, issues, label, ...more }));
}

const tune = (...groups) =>
  proposeThresholds(groups.flat(), (taskType) => policyFor({ review: { preset: 'mature' } }, taskType));

test('each type of task is replayed under its own policy', () => {
  const design = { taskType: 'ARCH_DESIGN' };
  const { taskTypes, yaml } = tune(
    labelled(10, 'bad', 40),
    labelled(9, 'good', 50, { hasGivenUp: true }),
    labelled(1, 'bad', 90),
    labelled(10, 'bad', 69.5, design),
    labelled(10, 'good', 70, design),
  );
  const tradeOff = (scoreThreshold, badLetThrough, goodBlocked) => ({
    scoreThreshold,
    badLetThrough,
    goodBlocked,
  });
  expect(taskTypes).toEqual([
    { ...design, good: 10, bad: 10, now: tradeOff(70, 0, 0), verdict: 'keep', proposed: null },
    {
      taskType: 'GENERAL',
      good: 9,
      bad: 11,
      now: tradeOff(60, 1, 9),
      verdict: 'change',
      proposed: tradeOff(46, 1, 0),
    },
  ]);
  expect(yaml).toBe(
    'review:\n  convergence:\n    taskTypeOverride:\n      GENERAL: { scoreThreshold: 46 }\n',
  );
});

test('of thresholds with as many mistakes, the one that lets less through wins', () => {
  const [{ proposed }] = tune(
    labelled(5, 'bad', 62),
    labelled(5, 'good', 70),
    labelled(5, 'bad', 80),
    labelled(5, 'good', 90),
  ).taskTypes;
  expect(proposed).toEqual({ scoreThreshold: 86, badLetThrough: 0, goodBlocked: 5 });
});

test.each([
  ['too-few', 10, 9],
  ['one-sided', 0, 40],
  ['one-sided', 40, 4],
])('nothing is proposed from %s labels: %i good, %i bad', (verdict, good, bad) => {
  const tuning = tune(labelled(good, 'good', 80), labelled(bad, 'bad', 70));
  expect(tuning).toMatchObject({ yaml: null, taskTypes: [{ verdict, good, bad, proposed: null }] });
});

test('what no threshold could have changed is left out', () => {
  const issues = (severity) => [{ source: 'correctness', severity, message: '' }];
  expect(
    tune(
      labelled(1, 'good', 70, { issues: issues('critical') }),
      labelled(1, 'bad', 45, { issues: issues('minor') }),
      labelled(1, 'good', 70, { failures: ['commit was refused'] }),
      labelled(1, 'good', 50, { failures: ['a checker says that the score of 0.5 is under 0.7'] }),
      labelled(1, 'bad', 50, { reviewer: 'none' }),
      labelled(1, 'bad', 100),
    ),
  ).toEqual({ labelled: 6, leftOut: 6, taskTypes: [], yaml: null });
});
