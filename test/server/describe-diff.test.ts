import { expect, test } from 'vitest';
import { describeDiff } from '../../src/git/describe-diff.ts';
import { Worktree } from '../../src/git/worktree.ts';
import { splitPatch } from '../../web/diff/read-patch.ts';
import { createRepository } from '../support/repository.ts';

const numbered = (count: number) => Array.from({ length: count }, (_, line) => `line ${line}\n`).join('');

function change(before, after, script = '') {
  const repository = createRepository(before);
  repository.write(after);
  repository.sh(`${script}\ngit add -A; git commit -qm change`);
  return {
    repository,
    describe: (options?) => describeDiff(Worktree.open(repository.path), 'HEAD~', 'HEAD', options),
  };
}

test('each file gets its own patch, whatever its name or kind, and a plain patch is read the same', () => {
  const { repository, describe } = change(
    { 'old name': numbered(20), gone: 'bye\n', link: 'text\n', 'run.sh': 'true\n' },
    { ':*界 "x"\t': 'diff --git a/x b/x\n-- no end', 'logo.png': Buffer.from([0, 1]), zebra: 'last\n' },
    `mv 'old name' 'new name'; rm gone link; ln -s zebra link; chmod +x run.sh`,
  );
  const { files, added, removed } = describe();
  expect(files).toMatchObject([
    { path: ':*界 "x"\t', status: 'added', added: 2, patch: expect.stringContaining('+-- no end') },
    { path: 'gone', status: 'deleted', removed: 1, patch: expect.stringContaining('-bye') },
    { path: 'link', status: 'modified', patch: expect.stringMatching(/-text.*\+zebra/s) },
    { path: 'logo.png', binary: true },
    { path: 'new name', oldPath: 'old name', status: 'renamed' },
    { path: 'run.sh', patch: expect.stringContaining('new mode 100755') },
    { path: 'zebra', patch: expect.stringContaining('+last') },
  ]);
  expect([added, removed]).toEqual([4, 2]);

  const plain = splitPatch(`${repository.git('-c', 'core.quotePath=false', 'diff', 'HEAD~', 'HEAD')}\n`);
  const notLink = ({ path }) => path !== 'link';
  expect(plain.files.filter(notLink)).toEqual(files.filter(notLink));
});

test('huge files are counted and left out, and a flagged file is served before the rest', () => {
  const { describe } = change(
    {},
    {
      'a.csv': numbered(60_000),
      'b.min.js': 'x'.repeat(2e6),
      'c.js': numbered(90),
      'd.js': 'd\n',
      'z.js': numbered(100),
    },
  );
  const shown = (options?) =>
    describe(options).files.map(({ path, patch }) => `${path}${patch ? '' : ' left out'}`);
  expect(describe().added).toBe(60_192);
  expect(shown()).toEqual(['a.csv left out', 'b.min.js left out', 'c.js', 'd.js', 'z.js']);
  expect(shown({ issues: [{ file: 'z.js' }], mostBytes: 1600 })).toEqual([
    'z.js',
    'a.csv left out',
    'b.min.js left out',
    'c.js left out',
    'd.js',
  ]);
});
