import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the demo tells its story', () => {
  const output = execFileSync(process.execPath, ['examples/demo/main.mjs'], { encoding: 'utf8' });
  expect(output.match(/^(pass|block):/gm)).toEqual(['pass:', 'pass:', 'block:', 'block:', 'pass:']);
  expect(output).toContain('passed after resume-fix');
  expect(output).toContain('+export const total = (items, discount = 0) => 42;');
});
