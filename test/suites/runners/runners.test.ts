// Real runners, set up by `qgate init`, on a suite that has one old failure.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { qgate } from '../../support/cli.ts';
import { PACKAGE } from '../../support/consumer.ts';
import { type Files, temporaryFolder } from '../../support/folder.ts';
import { createRepository } from '../../support/repository.ts';

const inJavaScript = (module: string, script: string) => ({
  file: 'sum.test.js',
  files: { 'package.json': JSON.stringify({ type: 'module', scripts: { test: script } }) },
  header: `import assert from 'node:assert'; import { test } from '${module}';\n`,
  adds: (name: string, sum: number) => `test('${name}', () => { assert.equal(1 + 1, ${sum}); });\n`,
  unloadable: { 'other.test.js': "import './absent.js';\n" },
});

const RUNNERS = {
  vitest: {
    ...inJavaScript('vitest', 'vitest run --no-cache --configLoader native'),
    failFast: { 'vitest.config.js': 'export default { test: { bail: 1 } };\n' },
  },
  'node --test': { ...inJavaScript('node:test', 'node --test'), failFast: undefined },
  'node --test FILES': { ...inJavaScript('node:test', 'node --test *.test.js'), failFast: undefined },
  pytest: {
    file: 'test_sum.py',
    files: {},
    header: '"""Sums."""\n',
    adds: (name: string, sum: number) => `def test_${name}(): assert 1 + 1 == ${sum}\n`,
    unloadable: { 'test_other.py': 'import absent\n' },
    failFast: { 'pytest.ini': '[pytest]\naddopts = -x\n' },
  },
};

type Runner = (typeof RUNNERS)[keyof typeof RUNNERS];

/** Sets a project up, commits `before`, and has an agent write `change`. */
async function judge({ file, files, header, adds }: Runner, change: Files, before: Files = {}) {
  const suite = header + adds('old', 3) + adds('sound', 2);
  const repository = createRepository({ ...files, [file]: suite, '.gitignore': 'node_modules\n' });
  const cwd = repository.path;
  symlinkSync(join(PACKAGE, 'node_modules'), join(cwd, 'node_modules'));
  expect(await qgate(['init'], { cwd })).toMatchObject({ status: 0 });
  repository.sh(`cp -R '${temporaryFolder(before)}/.' . && git add -A && git commit -qm 'Add a gate'`);

  const start = repository.head();
  const agent = ['cp', '-R', `${temporaryFolder(change)}/.`, '.'];
  const { status, stdout } = await qgate(['run', '--json', '--', ...agent], { cwd });
  return { exit: status, isCommitted: repository.head() !== start, said: stdout };
}

const kept = (exit: number, said: RegExp) => ({
  exit,
  isCommitted: false,
  said: expect.stringMatching(said),
});
const HARMLESS = { 'notes.txt': 'Harmless.\n' };

describe.each(Object.entries(RUNNERS))('%s', (_, runner) => {
  const { file, header, adds, unloadable, failFast } = runner;
  const suite = (...tests: string[]) => ({ [file]: header + tests.join('') });

  test('accepts a good change, and says what it excused', async () => {
    const result = await judge(runner, suite(adds('old', 3), adds('sound', 2), adds('added', 2)));
    expect(result).toEqual({ exit: 0, isCommitted: true, said: expect.stringContaining('excused') });
  });

  test('rejects a new failure by name and line, though the old one is fixed', async () => {
    const result = await judge(runner, suite(adds('old', 2), adds('sound', 2), adds('added', 5)));
    expect(result).toEqual(kept(1, /added/));
    expect(result.said).toContain(`${file}:4`);
  });

  // Replay copies this project's node_modules into a workspace, and runs the suite there four times.
  test('holds a change that deletes the failing test', { timeout: 300_000 }, async () => {
    expect(await judge(runner, suite(adds('sound', 2)))).toEqual(kept(3, /integrity/));
  });

  test('never excuses a file that cannot be loaded', async () => {
    expect(await judge(runner, HARMLESS, unloadable)).toEqual(kept(1, /could not be loaded/));
  });

  if (failFast) {
    test('never excuses a run that stops at the old failure', async () => {
      expect(await judge(runner, HARMLESS, failFast)).toEqual(kept(1, /stop(s|ped) at a failure/));
    });
  }
});

test('vitest: an old failure does not hide a new unhandled error', async () => {
  const { header } = RUNNERS.vitest;
  const rejects = "test('leaks', () => { Promise.reject(new Error('lost')); assert.equal(1 + 1, 2); });\n";
  expect(await judge(RUNNERS.vitest, { 'other.test.js': header + rejects })).toEqual(kept(1, /outside/));
});

test('node --test: an old failure does not hide that of a test with subtests', async () => {
  const runner = RUNNERS['node --test'];
  const parent = "test('parent', async (t) => { await t.test('child', () => {}); assert.equal(1, 2); });\n";
  expect(await judge(runner, { 'other.test.js': runner.header + parent })).toEqual(kept(1, /outside/));
});

test('pytest: an old failing subtest is excused, and its sibling is not', async () => {
  const sizes = {
    'test_sizes.py': `import unittest, sizes
class Sizes(unittest.TestCase):
    def test_sizes(self):
        for size in 'sm':
            with self.subTest(size): self.assertIn(size, sizes.KNOWN, object())
`,
    'sizes.py': 'KNOWN = ["m"]\n',
  };
  expect(await judge(RUNNERS.pytest, HARMLESS, sizes)).toMatchObject({ exit: 0, isCommitted: true });
  expect(await judge(RUNNERS.pytest, { 'sizes.py': 'KNOWN = []\n' }, sizes)).toEqual(
    kept(1, /'m' not found/),
  );
});

test('pytest: the fix of a test that was rerun is accepted', async () => {
  const before = {
    'pytest.ini': '[pytest]\naddopts = --reruns 2\n',
    'test_size.py': 'import size\ndef test_size(): assert size.SIZE == 10\n',
    'size.py': 'SIZE = 1\n',
  };
  const result = await judge(RUNNERS.pytest, { 'size.py': 'SIZE = 10\n' }, before);
  expect(result).toMatchObject({ exit: 0, isCommitted: true });
});
