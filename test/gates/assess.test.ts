import { expect, test } from 'vitest';
import { assess } from '../../src/gates/baseline/assess.ts';
import { ratchet } from '../../src/gates/baseline/gate-run.ts';

const STATUS = { '+': 'passed', '-': 'failed', '~': 'skipped' };
/** `-a +b` is a run in which a failed and b passed. */
const run = (text, more = {}) => ({
  exitCode: Number(text.includes('-')),
  tests: text.split(' ').map(([sign, id]) => ({ id, name: id, status: STATUS[sign] })),
  ...more,
});
/** Two tests with one id, of which only the failing one names its file, as Node reports them. */
const namesakes = (file) => {
  const { exitCode, tests } = run('-a +a');
  return { exitCode, tests: [{ ...tests[0], file }, tests[1]] };
};
const lint = (level, ids, exitCode = 1) => ({ exitCode, findings: [...ids].map((id) => ({ id, level })) });
const NOT_EXCUSED = 'has 1 failing test; those that failed before are not excused, since';

test.each([
  ['an old failure', run('-a +b'), run('-a +b +c'), null],
  ['a new failure in place of an old one', run('-a +b'), run('+a -b'), 'has 1 failing test'],
  ['a second test of the same name', run('-a +a'), run('-a -a'), 'has 1 new failing test'],
  ['an old failure with a namesake', namesakes('x.js'), namesakes('x.js'), null],
  ['a namesake failing in place of an old one', namesakes('x.js'), namesakes('y.js'), 'has 1 failing test'],
  ['a failure under exit code 0', undefined, run('-a', { exitCode: 0 }), 'has 1 failing test'],
  [
    'an exit code with no failure',
    run('-a'),
    run('+a', { exitCode: 1 }),
    'exited with code 1, which its report does not explain',
  ],
  [
    'a crash',
    run('-a', { exitCode: 139 }),
    run('-a', { exitCode: 139 }),
    'exited with code 139, which its report does not explain',
  ],
  ['another exit code', run('-a'), run('-a', { exitCode: 3 }), `${NOT_EXCUSED} the exit code is 3 and was 1`],
  [
    'an exit code that counts failures',
    run('-a -b -c', { exitCode: 3 }),
    run('-a -b +c', { exitCode: 2 }),
    null,
  ],
  [
    'a later step that fails, where the report had not set the exit code',
    run('-a', { exitCode: 0 }),
    run('-a'),
    `${NOT_EXCUSED} the exit code is 1 and was 0`,
  ],
  ['fail-fast', run('-a'), run('-a', { incompleteReason: 'it stops' }), `${NOT_EXCUSED} it stops`],
  [
    'fewer tests',
    run('-a +b'),
    run('-a ~b'),
    `${NOT_EXCUSED} "b" did not run, so the run may have stopped early`,
  ],
  [
    'as many tests, but other ones',
    run('-a +b +c'),
    run('+d +e -a'),
    `${NOT_EXCUSED} "b" and 1 more did not run, so the run may have stopped early`,
  ],
  [
    'a test that moved to another file',
    run('-a +b'),
    { exitCode: 1, tests: [...run('-a').tests, { id: 'moved', name: 'group > b', status: 'passed' }] },
    null,
  ],
  ['fewer tests, taken out of the source', run('-a +z'), run('-a'), null],
  ['an old finding', lint('error', 'xy'), lint('error', 'x'), null],
  ['a second finding like an old one', lint('error', 'xy'), lint('error', 'xx'), 'has 1 new finding'],
  ['a new warning that fails nothing', undefined, lint('warning', 'x', 0), null],
  ['a new warning that does', lint('warning', 'x'), lint('warning', 'xy'), 'has 1 new finding'],
  [
    'a new warning behind an old error',
    lint('error', 'x'),
    {
      exitCode: 1,
      countsWarnings: true,
      findings: [
        { id: 'x', level: 'error' },
        { id: 'y', level: 'warning' },
      ],
    },
    'has 1 new finding',
  ],
  ['errors within maxErrors', undefined, lint('error', 'xy'), null, { maxErrors: 2 }],
  [
    'old errors that use it up',
    lint('error', 'xy'),
    lint('error', 'xyz'),
    'has 1 new finding, over the 2 that maxErrors allows in all',
    { maxErrors: 2 },
  ],
  ['enough coverage', undefined, { exitCode: 0, coveragePercent: 80 }, null, { minCoverage: 80 }],
  [
    'too little',
    run('-a'),
    run('-a', { coveragePercent: 79.99 }),
    'covers 79.9% of lines, under the 80% of minCoverage',
    { minCoverage: 80 },
  ],
  ['none', undefined, run('+a'), 'has minCoverage, but reported no coverage', { minCoverage: 0 }],
])('%s', async (_name, baseline, now, problem, gate = {}) => {
  const removedAmong = (tests) => tests.filter(({ id }) => id === 'z');
  expect((await assess(gate, now, { baseline, removedAmong })).problem).toBe(problem);
});

test.each([
  [run('+a -b -c'), 'bc'],
  [run('-b +c'), 'bc'],
  [run('-b', { incompleteReason: 'it stops' }), 'abc'],
  [run('+a', { invalidReason: 'crashed' }), 'abc'],
])('a baseline only ever loses failures (%#)', (now, left) => {
  const tightened = ratchet(run('-a -b +c'), now);
  expect(tightened.tests.map(({ id }) => id).join('')).toBe(left);
  expect(tightened.tests.at(-1).status).toBe('passed');
});
