import { describe, expect, test } from 'vitest';
import { SUITE, suiteFiles } from '../support/suite.ts';
import { type Change, ENTRY_POINTS } from './entry-points.ts';

interface Scenario extends Change {
  /** What every entry point must decide. */
  decision: object;
}

const containing = (text: string) => expect.stringContaining(text);
const LINT = { cmd: 'grep -qx one a.txt' };

const SKIPS_A_TEST = {
  files: { 'a.test.js': "test('adds', () => {\n  expect(1 + 1).toBe(2);\n});\n" },
  edit: 'sed s/test/test.skip/ a.test.js > new; mv new a.test.js',
};
const SKIP_IS_FOUND = [{ source: 'integrity', file: 'a.test.js' }];
const withIntegrity = (integrity: string) => ({ integrity, gates: { test: { cmd: 'true' } } });

const HAS_A_KNOWN_FAILURE = {
  config: { gates: { test: { cmd: SUITE } } },
  files: suiteFiles('adds pass', 'divides fail'),
  hasBaseline: true,
};

const SCENARIOS: Record<string, Scenario> = {
  'green gates': {
    config: { gates: { lint: LINT, test: { cmd: 'test -f b.txt' } } },
    edit: 'echo new > b.txt',
    decision: { outcome: 'pass', issues: [], checks: [{ status: 'pass' }, { status: 'pass' }] },
  },
  'a red gate': {
    config: { gates: { lint: LINT } },
    edit: 'echo two > a.txt',
    decision: { outcome: 'block', blockedBy: 'failure', reason: 'lint exited with code 1' },
  },
  'a gate that times out': {
    config: { gates: { test: { cmd: 'sleep 60', timeout: '100ms' } } },
    edit: 'echo two > a.txt',
    decision: { outcome: 'block', blockedBy: 'failure', reason: containing('test timed out') },
  },

  'a skipped test, under integrity: approval': {
    ...SKIPS_A_TEST,
    config: withIntegrity('approval'),
    decision: { outcome: 'approval', issues: SKIP_IS_FOUND },
  },
  'a skipped test, under integrity: block': {
    ...SKIPS_A_TEST,
    config: withIntegrity('block'),
    decision: { outcome: 'block', blockedBy: 'weakened-check', issues: SKIP_IS_FOUND },
  },
  'a skipped test, under integrity: suggest': {
    ...SKIPS_A_TEST,
    config: withIntegrity('suggest'),
    decision: { outcome: 'suggest', issues: SKIP_IS_FOUND },
  },
  'a skipped test, under integrity: off': {
    ...SKIPS_A_TEST,
    config: withIntegrity('off'),
    decision: { outcome: 'pass', issues: [] },
  },

  'a known failure': {
    ...HAS_A_KNOWN_FAILURE,
    edit: 'echo two > a.txt',
    decision: { outcome: 'pass', checks: [{ excused: 1 }] },
  },
  'a new failure beside a known one': {
    ...HAS_A_KNOWN_FAILURE,
    edit: "printf 'adds fail\\ndivides fail\\n' > test/cases.txt",
    decision: { outcome: 'block', checks: [{ excused: 1, output: containing('adds is wrong') }] },
  },

  'a change that passes the gates of its folder, and breaks those above it': {
    config: { gates: { test: { cmd: 'grep -qx one web/a.txt' } } },
    files: { 'web/a.txt': 'one\n', 'web/qgate.yaml': 'gates: { test: "true" }' },
    folder: 'web',
    edit: 'echo two > web/a.txt',
    decision: { outcome: 'block', reason: '../test exited with code 1' },
  },

  'a later gate that breaks an earlier one': {
    config: { gates: { lint: LINT, build: { cmd: 'echo two > a.txt' } } },
    edit: 'echo new > b.txt',
    decision: { outcome: 'block', reason: containing('lint exited with code 1') },
  },
  'a later gate that rewrites a file once, harmlessly': {
    config: { gates: { lint: LINT, build: { cmd: "printf 'one\\nbuilt\\n' > a.txt" } } },
    edit: 'echo new > b.txt',
    decision: { outcome: 'pass' },
  },
  'a first gate that never stops rewriting a tracked file': {
    config: { gates: { stamp: { cmd: 'echo more >> a.txt' }, lint: LINT } },
    edit: 'echo new > b.txt',
    decision: { outcome: 'unverified', reason: containing('"a.txt"') },
  },
};

describe.each(Object.entries(SCENARIOS))('%s', (_name, scenario) => {
  test.each(Object.keys(ENTRY_POINTS))('%s', async (name) => {
    expect(await ENTRY_POINTS[name](scenario)).toMatchObject(scenario.decision);
  });
});
