import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createConsumer, PACKAGE } from './support/consumer.ts';
import { examples } from './support/manual/pages.ts';

const programs = [
  ...examples('docs/reference/scoring.md', 'js'),
  ...examples('docs/reference/checkers.md', 'js'),
  ...examples('docs/reference/review.md', 'js'),
];

// An example states what it prints in comments that start with `// =>`.
test.each(programs)('example %# prints what the page says, with import and with require', (code) => {
  const expected = Array.from(code.matchAll(/\/\/ => (.*)/g), ([, line]) => `${line}\n`).join('');
  const withRequire = code.replace(/^import (\{.*?\}) from ('.*?');/gms, 'const $1 = require($2);');
  const cwd = createConsumer({ 'example.mjs': code, 'example.cjs': `(async () => {\n${withRequire}\n})();` });
  expect(expected).not.toBe('');
  for (const file of ['example.mjs', 'example.cjs']) {
    expect(execFileSync(process.execPath, [file], { cwd, encoding: 'utf8' })).toBe(expected);
  }
});

test('a checker for the wrong shape does not compile', () => {
  const code = examples('docs/reference/scoring.md', 'ts').join('\n');
  const cwd = createConsumer({ 'example.mts': code });
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  const tsc = spawnSync(`${PACKAGE}/node_modules/.bin/tsc`, [...options, 'example.mts'], {
    cwd,
    encoding: 'utf8',
  });
  expect(code.match(/@ts-expect-error/g)).toHaveLength(3);
  expect(tsc).toMatchObject({ status: 0, stdout: '' });
});
