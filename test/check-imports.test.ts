import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { temporaryFolder } from './support/folder.ts';

function checkImports(source: string) {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/check-imports.mjs', source]);
  return { status, problems: stderr.toString().split('\n').filter(Boolean) };
}

test('the source keeps to its floors', () => {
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
      'git/up.ts imports pipeline/top.ts from a floor above',
      'misc/stray.ts is on no floor',
      'cycle: cli/a.ts > cli/b.ts > cli/a.ts',
      'cycle: gates > guard > gates',
    ],
  });
});
