import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveConflictingVerdicts as resolve } from '../../src/score/index.ts';

const review = (reviewer, vote, ...severities) =>
  Object.freeze({ reviewer, vote, issues: severities.map((severity) => ({ severity })) });

test('the weaker side of a conflict is demoted, and the input is untouched', () => {
  const reviews = Object.freeze([review('a', 'APPROVE', 'critical'), review('r', 'REJECT', 'minor', 'info')]);
  expect(resolve(reviews)).toEqual({
    verdict: 'APPROVE',
    resolved: [reviews[0], { ...reviews[1], _demoted: true }],
    conflictPairs: [{ approver: 'a', rejecter: 'r', winner: 'a' }],
    demotions: [{ reviewer: 'r', vote: 'REJECT', strength: 0.8 }],
  });
});

test.each([
  ['a tie at nothing', [review('a', 'APPROVE'), review('r', 'REJECT')], 'REJECT', ['a']],
  [
    'a tie that floating point would break',
    [review('a', 'APPROVE', ...Array(20).fill('minor')), review('r', 'REJECT', 'warning')],
    'REJECT',
    ['a'],
  ],
  ['no conflict', [review('a', 'APPROVE'), review('n', 'NEEDS_WORK', 'major')], 'NEEDS_WORK', []],
  [
    'one rejection of two standing',
    [review('a', 'APPROVE', 'major'), review('r', 'REJECT'), review('s', 'REJECT', 'major')],
    'REJECT',
    ['a', 'r'],
  ],
  ['no reviews', [], 'NEEDS_WORK', []],
])('%s', (_name, reviews, verdict, demoted) => {
  expect(resolve(reviews)).toMatchObject({ verdict, demotions: demoted.map((reviewer) => ({ reviewer })) });
});

test('the order does not matter', () => {
  const severities = fc.array(fc.constantFrom('critical', 'major', 'minor'), { maxLength: 3 });
  const reviews = fc
    .array(fc.tuple(fc.constantFrom('APPROVE', 'NEEDS_WORK', 'REJECT'), severities))
    .map((rows) => rows.map(([vote, found], index) => review(`r${index}`, vote, ...found)));
  const property = fc.property(reviews, (list) => {
    const reversed = resolve(list.toReversed());
    expect({ ...reversed, resolved: reversed.resolved.toReversed() }).toEqual(resolve(list));
  });
  fc.assert(property, { seed: 1 });
});

test('an unknown vote or severity is refused', () => {
  expect(() => resolve([review('a', 'LGTM')])).toThrow('has the vote "LGTM"');
  expect(() => resolve([review('a', 'REJECT', 'blocker')])).toThrow('has the severity "blocker"');
});
