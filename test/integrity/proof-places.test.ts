import { expect, test } from 'vitest';
import { describeProofs } from '../../src/replay/describe-proofs.ts';

test.each([
  ['test.py', '@mark.slow', '@mark.skip', (name: string) => `def ${name}(): pass`],
  ['CartTest.java', '  @Test', '  @Disabled', (name: string) => `  void ${name}() {}`],
  ['cart.rs', '#[test]', '#[ignore]', (name: string) => `fn ${name}() {}`],
])(
  'in %s, a test that is skipped from above is placed at its own annotation',
  (path, kept, skip, declare) => {
    const tests = ['adds', 'removes'].map((name) => ({ id: name, name, status: 'skipped' }));
    const before = [kept, declare('adds'), '', kept, declare('removes')].join('\n');
    const after = [skip, kept, declare('adds'), '', kept, skip, declare('removes')].join('\n');
    const issues = describeProofs(
      tests.map((test) => ({ rule: 'loosened-check', severity: 'major', test })),
      {
        gate: 'test',
        now: { tests },
        edits: [{ path, before, after, role: 'tests' }],
        findRemovedFeature: () => undefined,
      },
    );
    expect(issues.map(({ message }) => message)).toEqual([
      `The change breaks the test "adds", and skips it (${path}:1).`,
      `The change breaks the test "removes", and skips it (${path}:6).`,
    ]);
  },
);
