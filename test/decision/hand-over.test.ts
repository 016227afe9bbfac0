import { expect, test } from 'vitest';
import { HAND_OVER_OFFER, readHandOver } from '../../src/decision/hand-over.ts';

test.each([
  'NEEDS A PERSON: the spec is wrong',
  'I tried.\r\n\r\nNEEDS A PERSON: the spec is wrong\r\n',
  '**NEEDS A PERSON:** the spec is wrong',
  '**NEEDS A PERSON**: the spec is wrong',
  '**NEEDS A PERSON: the spec is wrong**',
  '__NEEDS A PERSON:__ the spec is wrong',
  '- Fixed one.\n- **NEEDS A PERSON:** the spec is wrong',
  '1. Open:\n    * NEEDS A PERSON: the spec is wrong',
  '2) NEEDS A PERSON: the spec\nis wrong\n\nThanks.',
  '## NEEDS A PERSON:\n\nthe spec is wrong',
  '⚠️ NEEDS A PERSON：the spec is wrong',
  '`NEEDS A PERSON: the spec is wrong`',
  '```\ncode\n```\nNEEDS A PERSON: the spec is wrong',
  '```npm test``` fails.\nNEEDS A PERSON: the spec is wrong',
])('this hands over: %j', (answer) => {
  expect(readHandOver(answer)).toBe('the spec is wrong');
});

test.each([
  HAND_OVER_OFFER,
  '> NEEDS A PERSON: quoted',
  '- > NEEDS A PERSON: quoted',
  '"NEEDS A PERSON: quoted" is what it said.',
  '```text\nNEEDS A PERSON: fenced\n```',
  '~~~\n```\nNEEDS A PERSON: fenced\n~~~',
  '````\n```\nNEEDS A PERSON: fenced\n```\n````',
  '- ```\n  NEEDS A PERSON: fenced\n  ```',
  'Like this:\n\n    NEEDS A PERSON: indented',
  '- `NEEDS A PERSON:` is the marker.',
  'Nothing here NEEDS A PERSON: all is done.',
])('this does not: %j', (answer) => {
  expect(readHandOver(answer)).toBeUndefined();
});

test('a hand-over without a reason says so', () => {
  expect(readHandOver('NEEDS A PERSON:')).toBe('it gave no reason');
});
