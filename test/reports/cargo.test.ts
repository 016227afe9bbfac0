import { expect, test } from 'vitest';
import { printed, read } from './read.ts';

const WHOLE = printed('cargo-test.txt');
/** The same run without the two programs that do not end as libtest does. */
const SOUND = WHOLE.replace(/ +Running tests\/(?:it|own)\.rs.*?(?= +(?:Running|Doc-tests) )/gs, '');
const testsIn = (text: string) => {
  const report = read(text);
  return 'tests' in report ? report.tests : [];
};

test('lists the tests of every program, and no line that a test printed', () => {
  expect(read(SOUND)).not.toHaveProperty('fault');
  expect(testsIn(SOUND)).toMatchObject([
    { id: 'src/lib.rs (a) > good', status: 'passed' },
    { name: 'slow', status: 'skipped' },
    {
      name: 'bad',
      status: 'failed',
      message: 'assertion `left == right` failed: sum\n  left: 2\n right: 3',
      file: 'a/src/lib.rs',
      line: 12,
    },
    { name: 'panics', message: expect.stringContaining('did not panic') },
    { name: 'result', message: 'Error: "no"' },
    { id: 'doctests (a) > a/src/lib.rs > add', status: 'passed' },
    { name: 'doctest > add', line: 1, message: expect.stringContaining('left: 2') },
    { name: 'doctest > add', line: 7, message: expect.stringContaining('cannot find function `nope`') },
    { id: 'doctests (b) > b/src/lib.rs', message: 'top' },
  ]);
});

test('ids hold when a doctest moves and a program is built again', () => {
  const later = SOUND.replaceAll('(line ', '(line 1').replace(/-[\da-f]{16}/g, '-0123456789abcdef');
  expect(testsIn(later).map(({ id }) => id)).toEqual(testsIn(SOUND).map(({ id }) => id));
});

test.each([
  ['colours', SOUND.replace(/Running|Doc-tests|FAILED|^error/gm, '\x1b[1m$&\x1b[0m')],
  ['CRLF', SOUND.replaceAll('\n', '\r\n')],
  ['the output of a child process', SOUND.replace('good ... ok', 'good ... hello\nok')],
  ["trybuild's lines", SOUND.replace('test good', 'test tests/ui/a.rs ... mismatch\ntest good')],
])('%s change nothing', (_, text) => expect(read(text)).toEqual(read(SOUND)));

test('a program that crashes, or fails without libtest, is a fault with its cause', () => {
  expect(read(WHOLE).fault).toBe('Tests could not be run to their end: tests/it.rs (it)');
  expect(testsIn(WHOLE).filter(({ status }) => status === 'errored')).toMatchObject([
    { message: expect.stringMatching(/'deep' has overflowed its stack.*SIGABRT/s) },
    { message: 'own harness', file: 'b/tests/own.rs', line: 1 },
  ]);
});

test.each([
  ['stops at a failure', SOUND.slice(0, SOUND.indexOf('   Doc-tests a')), '--no-fail-fast'],
  ['a test ends with exit(0)', SOUND.replace(/test panics.*?--lib`\n/s, ''), 'could not be run to their end'],
  ['is quiet', SOUND.replace('test good ... ok', '.'), '--quiet'],
])('a run that %s has a fault', (_, text, fault) => expect(read(text).fault).toContain(fault));

test("names the compiler's error", () => {
  expect(read(printed('cargo-unbuilt.txt'))).toMatchObject({
    fault: 'The tests could not be built.',
    tests: [{ file: 'b/src/lib.rs', line: 4, message: expect.stringContaining('cannot find value `nope`') }],
  });
});

test("Clippy's warnings are errors, each once, and a build that did not finish is a fault", () => {
  const [message, finished] = printed('clippy.txt').split('\n');
  expect(read([message, message, finished].join('\n'))).toEqual({
    format: 'clippy',
    summary: { errors: 1, warnings: 0, notes: 0 },
    findings: [expect.objectContaining({ rule: 'clippy::needless_return', file: 'a/src/lib.rs', line: 10 })],
  });
  expect(read(`${message}`).fault).toBe('A crate could not be compiled.');
});
