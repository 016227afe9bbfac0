import { describe, expect, test } from 'vitest';
import { newFailures } from '../../src/gates/baseline/gate-run.ts';
import type { TestReport } from '../../src/reports/report.ts';
import { read } from './read.ts';

type GoEvent = Record<string, string> | string;

const say = (Output: string, Test?: string) => ({ Action: 'output', ...(Test && { Test }), Output });
const begin = (Test: string) => [{ Action: 'run', Test }, say(`=== RUN   ${Test}\n`, Test)];
const end = (Action: string, Test: string) => [
  say(`--- ${Action.toUpperCase()}: ${Test} (0.00s)\n`, Test),
  { Action, Test },
];
const ran = (action: string, name: string, ...lines: string[]) => [
  ...begin(name),
  ...lines.map((line) => say(`${line}\n`, name)),
  ...end(action, name),
];
const DIES = [say('FAIL\tx.io/m/a\t0.1s\n'), { Action: 'fail' }];
const FAILS = [say('FAIL\n'), ...DIES];
const PASSES = [say('PASS\n'), say('ok  \tx.io/m/a\t(cached)\n'), { Action: 'pass' }];

function stream(...events: (GoEvent | GoEvent[])[]): string {
  const spell = (event: GoEvent) =>
    typeof event === 'string'
      ? event
      : JSON.stringify(event.ImportPath ? event : { Package: 'x.io/m/a', ...event });
  return events.flat().map(spell).join('\n');
}

const go = (...events: (GoEvent | GoEvent[])[]) => read(stream(...events)) as TestReport & { fault?: string };
const statuses = ({ tests }: TestReport) => tests.map(({ name, status }) => `${name} ${status}`);

test('lists each test, and a parent only if it passes or fails for itself', () => {
  const report = go(
    ran('skip', 'TestLater', '    a_test.go:3: later'),
    begin('TestTable'),
    ran('fail', 'TestTable/1/2', '    a_test.go:7: got 1', '        want b_test.go:2: 2'),
    ran('pass', 'TestTable/sound'),
    end('fail', 'TestTable'),
    begin('TestBoth'),
    ran('fail', 'TestBoth/silent'),
    say('printed    a_test.go:9: own\n', 'TestBoth'),
    end('fail', 'TestBoth'),
    ran('fail', 'Example', 'got:', '1', 'want:', '2'),
    FAILS,
  );
  expect(report).toMatchObject({
    format: 'go-test',
    summary: { tests: 6, passed: 1, failed: 4, skipped: 1 },
  });
  expect(report.fault).toBeUndefined();
  expect(report.tests.filter(({ status }) => status === 'failed')).toMatchObject([
    { id: 'x.io/m/a > TestTable/1/2', message: 'got 1\nwant b_test.go:2: 2', file: 'a_test.go', line: 7 },
    { name: 'TestBoth', message: 'own', line: 9, subfailures: [] },
    { name: 'TestBoth/silent', message: '' },
    { name: 'Example', message: 'got:\n1\nwant:\n2' },
  ]);
});

test('keeps apart the output of tests and packages that run side by side', () => {
  const inOther = (events: Record<string, string>[]) =>
    events.map((event) => ({ ...event, Package: 'x.io/m/b' }));
  const { tests, fault } = go(
    'go: downloading x.io/n v1.0.0',
    begin('TestA'),
    begin('TestB'),
    say('    a_test.go:1: first ', 'TestA'),
    inOther([...ran('pass', 'TestA'), ...PASSES]),
    say('    a_test.go:2: second\n', 'TestB'),
    say('half\n', 'TestA'),
    end('fail', 'TestB'),
    end('fail', 'TestA'),
    FAILS,
  );
  expect([fault, tests.map(({ id, message }) => [id, message])]).toEqual([
    undefined,
    [
      ['x.io/m/a > TestA', 'first half'],
      ['x.io/m/a > TestB', 'second'],
      ['x.io/m/b > TestA', undefined],
    ],
  ]);
});

test('a test that fails in one of several runs has failed', () => {
  expect(statuses(go(ran('fail', 'TestA'), ran('pass', 'TestA'), FAILS))).toEqual(['TestA failed']);
});

test('a benchmark, and a package without tests, are neither tests nor faults', () => {
  const report = go(ran('fail', 'TestA'), begin('BenchmarkA'), FAILS, {
    Action: 'skip',
    Package: 'x.io/m/b',
  });
  expect([report.fault, statuses(report)]).toEqual([undefined, ['TestA failed']]);
});

describe('an old failure does not hide', () => {
  const long = Array.from({ length: 300 }, (_, index) => `spec ${index} is sound`);
  test.each([
    ['another row of its table', ['    a_test.go:5: row 1'], ['    a_test.go:5: row 2'], [], /row 2/],
    ['a failure at the end of a long text', long, ['spec 300 is broken'], [], /is broken$/],
    ['what TestMain says after the tests', ['    a_test.go:5: old'], [], [say('a leak\n')], /a leak/],
  ])('%s', (_, old, added, afterwards, message) => {
    const before = go(ran('fail', 'TestA', ...old), FAILS).tests;
    const after = go(ran('fail', 'TestA', ...old, ...added), say('FAIL\n'), afterwards, DIES).tests;
    expect(newFailures(before, before)).toEqual([]);
    expect(newFailures(after, before)).toMatchObject([
      { subfailures: [{ message: expect.stringMatching(message) }] },
    ]);
  });
});

describe('a package that ends early is a fault', () => {
  const trace = [
    'panic: boom',
    '',
    'goroutine 7 [running]:',
    'testing.tRunner.func1()',
    '\t/opt/go/src/testing/testing.go:1977 +0x349',
    'x.io/n.Must(...)',
    '\t/home/u/go/pkg/mod/x.io/n@v1.0.0/n.go:3',
    'x.io/m/a.(*T).Add(0x1?)',
    '\t/my app/a/a.go:4 +0x25',
  ];
  const paused = [...begin('TestWaits'), { Action: 'pause', Test: 'TestWaits' }];
  test.each([
    [
      [...ran('fail', 'TestA', ...trace), ...DIES],
      { name: 'TestA', message: 'panic: boom', file: 'a/a.go', line: 4 },
    ],
    [[...begin('TestA'), say('gone\n', 'TestA'), ...paused, ...DIES], { name: 'TestA', message: 'gone' }],
    [[...begin('TestA'), { Action: 'pass' }], { name: 'TestA' }],
    [[say('no database\n'), ...DIES], { name: 'x.io/m/a', message: 'no database' }],
    [[say('PASS\n'), say('a leak\n'), ...DIES], { name: 'x.io/m/a', message: 'a leak' }],
    [[], { name: 'x.io/m/a' }],
  ])('case %#', (events, cause) => {
    expect(go(ran('pass', 'TestFirst'), events)).toMatchObject({
      fault: `Tests could not be run to their end: ${cause.name}`,
      tests: [{ status: 'errored', ...cause }, { name: 'TestFirst' }],
    });
  });

  test('and an event that is cut short is refused', () => {
    expect(() => read(stream(ran('pass', 'TestA'), PASSES).slice(0, -5))).toThrow(/truncated/);
  });
});

describe('a package that cannot be built is a fault', () => {
  const error = 'a/a.go:4:27: undefined: nope';
  const unbuilt = (Package: string) => ({ ...say(`FAIL\t${Package} [build failed]\n`), Package });
  test.each([
    [
      'since Go 1.24',
      [
        { ImportPath: 'x.io/m/a', Action: 'build-output', Output: `# x.io/m/a\n${error}\n` },
        { ImportPath: 'x.io/m/a', Action: 'build-fail' },
        ...['x.io/m/a', 'x.io/m/b'].flatMap((Package) => [
          unbuilt(Package),
          { Action: 'fail', Package, FailedBuild: 'x.io/m/a' },
        ]),
      ],
    ],
    ['before, in an event', ['# x.io/m/a', error, unbuilt('x.io/m/a'), { Action: 'fail' }]],
    ['before, in plain text', ['# x.io/m/a', error, 'FAIL\tx.io/m/a [setup failed]']],
  ])('%s', (_, events) => {
    expect(go(events)).toMatchObject({
      fault: 'A package could not be built: x.io/m/a',
      tests: [{ status: 'errored', message: 'undefined: nope', file: 'a/a.go', line: 4 }],
    });
  });
});
