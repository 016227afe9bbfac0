import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { temporaryFolder } from './support/folder.ts';

function checkImports(source: string) {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/check-imports.mjs', source]);
  return { status, problems: stderr.toString().split('\n').filter(Boolean) };
}

test('the source keeps to its layers', () => {
  expect(checkImports('src')).toEqual({ status: 0, problems: [] });
});

test('each kind of misplaced import is named', () => {
  const source = temporaryFolder({
    'git/up.ts': `await import('../pipeline/top.ts');`,
    'decision/impure.ts': `import 'node:fs';`,
    'cli/a.ts': `import './b.ts';`,
    'cli/b.ts': `export * from './a.ts';`,
    'gates/one.ts': `import type { T } from '../guard/two.ts';`,
    'guard/three.ts': `import '../gates/four.ts';`,
    'misc/stray.ts': '',
  });
  expect(checkImports(source)).toEqual({
    status: 1,
    problems: [
      'decision/impure.ts is pure, but imports node:fs',
      'git/up.ts imports pipeline/top.ts from a layer above',
      'misc/stray.ts is on no layer',
      'cycle: cli/a.ts > cli/b.ts > cli/a.ts',
      'cycle: gates > guard > gates',
    ],
  });
});

test('a cycle between subfolders is found, though no file is in one', () => {
  const source = temporaryFolder({
    'workflows/run/run.ts': `import '../approvals/ask.ts';`,
    'workflows/approvals/apply.ts': `await import('../run/commit.ts');`,
    'hosts/codex/settings/read.ts': `import type { T } from '../installer.ts';`,
    'hosts/codex/installer.ts': `import './settings/write.ts';`,
    'store/store.ts': `import './sqlite/open.ts';`,
    'store/sqlite/open.ts': `import '../tables.ts';`,
  });
  expect(checkImports(source).problems).toEqual([
    'cycle: hosts/codex/installer.ts > hosts/codex/settings > hosts/codex/installer.ts',
    'cycle: workflows/approvals > workflows/run > workflows/approvals',
  ]);
});
