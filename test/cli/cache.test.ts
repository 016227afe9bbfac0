import { writeFileSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test } from 'vitest';
import { counted, createProject } from '../support/project.ts';

const FILES = { 'a.txt': 'one\n', 'src/b.txt': 'two\n', '.gitignore': 'local.cfg\n', 'local.cfg': 'A=1\n' };

function setUp(gate = {}) {
  const project = createProject({ gates: { test: { cmd: counted('test'), ...gate } } }, FILES);
  const isCached = async (options?) => (await project.decide(['check'], options)).checks[0].cached;
  return { ...project, isCached };
}

test('a green result is reused until anything in the tree changes', async () => {
  const project = setUp();
  expect([await project.isCached(), await project.isCached()]).toEqual([false, true]);
  for (const edit of [
    'echo 2 > a.txt',
    'echo 3 > a.txt',
    'chmod +x a.txt',
    'git config status.showUntrackedFiles no; echo x > "new file é"',
    'echo y > "new file é"',
    'git add -A; git commit -qm next; git update-index --assume-unchanged a.txt',
    'echo 4 > a.txt',
    'git update-index --skip-worktree src/b.txt',
    'echo 5 > src/b.txt',
    'git init -q nested; echo 1 > nested/file',
    'echo 2 > nested/file',
  ]) {
    project.sh(edit);
    expect(await project.isCached(), edit).toBe(false);
  }
  project.sh('echo A=2 > local.cfg');
  expect(await project.isCached()).toBe(true);
});

test.each([
  ['in version 4', 'git update-index --index-version 4'],
  ['that is split', 'git update-index --split-index'],
  [
    'with an untracked cache and a planned file',
    'git update-index --untracked-cache; touch "é"; git add -N "é"',
  ],
  ['of SHA-256 ids', 'rm -rf .git; git init -q --object-format=sha256; git add -A'],
])('edits to files that git overlooks are seen in an index %s', async (_name, change) => {
  const project = setUp();
  project.sh(
    `${change}; git update-index --assume-unchanged a.txt; git update-index --skip-worktree src/b.txt`,
  );
  await project.isCached();
  expect(await project.isCached()).toBe(true);
  for (const edit of ['echo 2 > a.txt', 'echo 3 > src/b.txt']) {
    project.sh(edit);
    expect(await project.isCached(), edit).toBe(false);
  }
});

test("in a folder that took a file's place, only what is not ignored counts", async () => {
  const project = setUp();
  project.sh('rm a.txt; mkdir a.txt; touch a.txt/new');
  await project.isCached();
  project.sh('touch a.txt/local.cfg');
  expect(await project.isCached()).toBe(true);
  project.sh('echo 2 > a.txt/new');
  expect(await project.isCached()).toBe(false);
});

test('staged content counts', async () => {
  const project = setUp();
  for (const edit of ['echo 2 > a.txt', 'echo 3 > a.txt', 'chmod +x a.txt', 'rm a.txt']) {
    project.sh(`${edit}; git add -A`);
    expect(await project.isCached(), edit).toBe(false);
  }
  expect(await project.isCached()).toBe(true);
});

test('only the environment variables that a gate lists count', async () => {
  const project = setUp({ env: ['TARGET'] });
  await project.isCached({ env: { TARGET: 'a' } });
  expect(await project.isCached({ env: { TARGET: 'a', OTHER: 'b' } })).toBe(true);
  expect(await project.isCached({ env: { TARGET: 'b' } })).toBe(false);
});

test('inputs narrow the key, and can name ignored files', async () => {
  const project = setUp({ inputs: ['src', 'local.cfg', '!**/*.md'] });
  await project.isCached();
  project.sh('echo 2 > a.txt; git commit -qam other; touch src/notes.md');
  expect(await project.isCached()).toBe(true);
  for (const edit of [
    'echo A=2 > local.cfg',
    'echo 3 > src/b.txt',
    'touch src/.hidden',
    'git commit -qam edit',
  ]) {
    project.sh(edit);
    expect(await project.isCached(), edit).toBe(false);
  }
});

test('a changed command is run, even outside the inputs', async () => {
  const project = setUp({ inputs: ['src/**'] });
  await project.isCached();
  project.write({ 'qgate.yaml': 'gates: { test: { cmd: "false", inputs: ["src/**"] } }' });
  expect((await project.decide(['check'])).outcome).toBe('block');
});

test('a result expires', async () => {
  const project = setUp();
  await project.isCached();
  const database = new DatabaseSync(`${process.env.QGATE_HOME}/store.db`);
  database.exec('update green_results set passed_at_ms = passed_at_ms - 25 * 3600 * 1000');
  database.close();
  expect(await project.isCached()).toBe(false);
});

test('a red run without the cache erases the green before it', async () => {
  const project = setUp({ cmd: 'test ! -f "$OUT/broken"' });
  await project.isCached();
  writeFileSync(project.out('broken'), '');
  expect((await project.decide(['check', '--no-cache'])).outcome).toBe('block');
  expect((await project.decide(['check'])).outcome).toBe('block');
});

describe('never reused:', () => {
  test.each([
    ['a red result', { cmd: counted('test', 'false') }],
    ['a gate that opts out', { cache: false }],
    ['inputs with a pattern that matches nothing', { inputs: ['src/**', 'scr/**'] }],
    ['a result whose inputs changed as it ran', { cmd: counted('test', 'echo 2 > a.txt') }],
    [
      'a result whose inputs changed and changed back',
      { cmd: counted('test', 'echo 2 > a.txt; echo one > a.txt') },
    ],
    [
      'nor when the index was refreshed after that',
      { cmd: counted('test', 'echo 2 > a.txt; echo one > a.txt; git add a.txt') },
    ],
    ['a result for which a file was missing', { cmd: counted('test', 'rm a.txt') }],
    ['a result for which a file had appeared', { cmd: counted('test', 'touch new.txt') }],
    [
      'a result whose ignored input changed and changed back',
      { inputs: ['local.cfg'], cmd: counted('test', 'echo A=2 > local.cfg; echo A=1 > local.cfg') },
    ],
  ])('%s', async (_name, gate) => {
    const project = setUp(gate);
    await project.isCached();
    project.sh('git checkout -q .; git clean -fq');
    const runs = project.ran().length;
    expect(await project.isCached()).toBe(false);
    expect(project.ran().length).toBeGreaterThan(runs);
  });

  test('a dry run', async () => {
    const project = setUp();
    await project.isCached({ env: { QGATE_DRY_RUN: '1' } });
    expect(await project.isCached()).toBe(false);
  });
});
