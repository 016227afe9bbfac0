import { expect, test } from 'vitest';
import {
  createDurationChecker,
  createLintPassChecker,
  createProtagonistChecker,
  createThresholdChecker,
  QualityGate,
} from '../../src/score/index.ts';

const checkers = {
  protagonist: createProtagonistChecker(),
  duration: createDurationChecker({ tolerance: 0.15 }),
  threshold: createThresholdChecker({ field: 'n', minValue: 80 }),
  negative: createThresholdChecker({ field: 'n', minValue: -1 }),
  lint: createLintPassChecker({ maxErrors: 2 }),
};

test('the defaults, and how to change them', () => {
  expect(Object.values(checkers).map(({ name, weight, tags }) => [name, weight, ...tags].join(' '))).toEqual([
    'vision-protagonist 0.6 video vision',
    'duration-accuracy 0.4 video timing',
    'threshold-n 1',
    'threshold-n 1',
    'lint-pass 1 code',
  ]);
  const settings = { name: 'mine', weight: 0, tags: ['own'], required: true };
  expect(createDurationChecker(settings)).toMatchObject(settings);
});

test.each([
  ['protagonist', { protagonist_ratio: 0.3 }, 1, 'protagonist_ratio is 0.3; at least 0.3 is needed'],
  ['protagonist', { protagonist_ratio: 0.15 }, 0.25, 'protagonist_ratio is 0.15; at least 0.3 is needed'],
  ['protagonist', { protagonist_ratio: 12 }, 0, 'protagonist_ratio must be from 0 to 1, but is 12'],
  [
    'duration',
    { target_duration: 60, total_duration: 65 },
    1,
    '65 s is 8.3% off the target of 60 s; 15% is allowed',
  ],
  [
    'duration',
    { target_duration: 2, total_duration: 1.7 },
    1,
    '1.7 s is 15% off the target of 2 s; 15% is allowed',
  ],
  [
    'duration',
    { target_duration: 60, total_duration: 99 },
    0.25,
    '99 s is 65% off the target of 60 s; 15% is allowed',
  ],
  [
    'duration',
    { target_duration: 100, total_duration: 115.02 },
    0.4999,
    '115.02 s is just over 15% off the target of 100 s; 15% is allowed',
  ],
  ['duration', { target_duration: 0, total_duration: 0 }, 0, 'target_duration is 0, but must be positive'],
  ['duration', { total_duration: 5 }, 0, 'target_duration is missing'],
  ['threshold', { n: 79.2 }, 0.495, 'n is 79.2; at least 80 is needed'],
  ['threshold', { n: 'a secret' }, 0, 'n must be a number, but is of type string'],
  ['threshold', { n: Number.NaN }, 0, 'n must be finite, but is NaN'],
  ['negative', { n: null }, 0, 'n is missing'],
  ['negative', undefined, 0, 'n is missing'],
  ['lint', { errorCount: 2, totalCount: 2 }, 1, 'errorCount is 2 of 2; at most 2 is allowed'],
  ['lint', { errorCount: 0, totalCount: 0 }, 1, 'errorCount is 0; at most 2 is allowed'],
  ['lint', { errorCount: 5, totalCount: 50 }, 0.45, 'errorCount is 5 of 50; at most 2 is allowed'],
  ['lint', { totalCount: 50 }, 0, 'errorCount is missing'],
])('%s scores %j as %s, and a default gate agrees with it', async (kind, result, score, reason) => {
  const pass = score === 1;
  expect(await new QualityGate().register(checkers[kind]).check(result)).toMatchObject({
    pass,
    checks: [{ pass, score: expect.closeTo(score, 9), reason }],
  });
});

test('bad options are refused', () => {
  expect(() => createProtagonistChecker({ minRatio: 30 })).toThrow(
    'minRatio must be from 0 to 1, but is 30.',
  );
  expect(() => createThresholdChecker({ field: 'n' })).toThrow('minValue is missing.');
  expect(() => createThresholdChecker()).toThrow('field must name');
});

test('the lint checker reads the fields that errorsField and totalField name', async () => {
  const { fn } = createLintPassChecker({ errorsField: 'failed', totalField: 'ran' });
  expect(await fn({ failed: 1, ran: 4, errorCount: 0 })).toEqual({
    pass: false,
    score: 0.375,
    reason: 'failed is 1 of 4; at most 0 is allowed',
  });
  expect(await fn({ errorCount: 0 })).toMatchObject({ pass: false, reason: 'failed is missing' });
});
