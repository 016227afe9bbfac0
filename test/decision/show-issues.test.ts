import { expect, test } from 'vitest';
import type { Issue } from '../../src/decision/decision.ts';
import { briefReason, placeToShow, withoutRepeats } from '../../src/decision/show-issues.ts';

const issue = (rule: string, message: string, rest: Partial<Issue> = {}): Issue => ({
  source: 'integrity',
  severity: 'major',
  file: 'a.test.js',
  line: 4,
  rule,
  message,
  ...rest,
});
const proof = issue('loosened-check', 'The change breaks the test "cart adds", and skips it (a.test.js:4).');
const skipped = issue('skipped-test', 'The test "adds" is now skipped, or expected to fail.');

test.each([
  skipped,
  issue('stopped-test', 'The test "cart adds" no longer runs.', { line: 1 }),
  issue('deleted-case', 'The test case "1, 2, 3" was deleted.'),
])('what replay has proved is not said again: $message', (repeat) => {
  expect(withoutRepeats([proof, repeat])).toEqual([proof]);
});

test.each([
  ['another line', proof, { ...skipped, line: 9 }],
  ['another file', proof, { ...skipped, file: 'b.test.js' }],
  ['another test', proof, issue('deleted-test', 'The test "zero" was deleted.')],
  ['more tests', proof, issue('deleted-test', 'The test "adds" and 2 more were deleted.')],
  ['another fact', proof, issue('removed-assertion', 'The test "adds" lost an assertion.')],
  ['what is still to be approved', { ...proof, approved: true }, skipped],
])('an issue about %s is still shown', (_name, first, second) => {
  expect(withoutRepeats([first, second])).toEqual([first, second]);
});

test('a place and a reason do not repeat the message', () => {
  expect([proof, skipped].map(placeToShow)).toEqual(['', 'a.test.js:4']);
  const reason = `a check was weakened: ${proof.message}`;
  expect(briefReason({ reason, issues: [proof] })).toBe('a check was weakened');
  expect(briefReason({ reason, issues: [] })).toBe(reason);
});
