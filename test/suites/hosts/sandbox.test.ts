import { expect, test, vi } from 'vitest';
import { createSandbox } from './support/sandbox.ts';

test('a program in the sandbox gets none of our environment, and an empty home', async () => {
  vi.stubEnv('ANTHROPIC_API_KEY', 'must-not-pass');
  const { run, home } = createSandbox({});

  const { stdout } = await run(['env']);

  expect(stdout.match(/^\w+/gm)).toEqual(['HOME', 'TMPDIR', 'PATH', 'LANG']);
  expect((await run(['ls', '-A', home])).stdout).toBe('');
});
