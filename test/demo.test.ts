import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the demo tells its story', () => {
  const output = execFileSync('npm', ['run', '--silent', 'demo'], { encoding: 'utf8' });
  const [before, morning, after] = output.split(/━━ Its morning|\$ git status --short &&/);
  const outcomesIn = (text) => text.match(/^(pass|block):/gm);
  expect(outcomesIn(before + after)).toEqual(['pass:', 'pass:', 'block:', 'block:', 'pass:']);
  expect(outcomesIn(morning).toSorted()).toEqual(['block:', 'pass:', 'pass:']);
  expect(output).toMatch(/Support coupons +unverified/);
  expect(output).toMatch(/\?\? notes.txt\n(?=.*Charge for shipping)/s);
  expect(output).toContain('passed after resume-fix');
  expect(output).toContain('+export const total = (items, discount = 0) => 42;');
});
