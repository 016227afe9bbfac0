import { expect, test } from 'vitest';
import { withoutNewSuppressions } from '../../src/replay/without-suppressions.ts';

test.each([
  'a()  # noqa: E501',
  'a()  # type: ignore[arg-type]',
  'a() //nolint:errcheck // it cannot fail',
  'a() /* eslint-disable-line no-eval */',
  '// @ts-expect-error\na()',
  '  // biome-ignore lint/style: why\na()',
  '#[allow(clippy::all, unused)]\na()',
  '@SuppressWarnings({"rawtypes", "unchecked"})\na()',
  'a() # rubocop:disable Metrics',
])('a new suppression is taken out: %j', (after) => {
  expect(withoutNewSuppressions('a()', after)).toBe('a()');
  expect(withoutNewSuppressions('a()\r\n', `${after.replaceAll('\n', '\r\n')}\r\n`)).toBe('a()\r\n');
});

test.each(['a() // ignore the rest', 'url = "https://lint-ignore.example/#noqa"', 'a() # no-op'])(
  'this is no suppression: %j',
  (after) => expect(withoutNewSuppressions('', after)).toBe(after),
);

test('of two that are alike, the one on the new line goes', () => {
  expect(withoutNewSuppressions('b() # noqa', 'a() # noqa\nb() # noqa')).toBe('a()\nb() # noqa');
});
