import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PACKAGE } from '../support/consumer.ts';
import { temporaryFolder } from '../support/folder.ts';

test('once installed elsewhere, a stack trace does not name the folder of the build', () => {
  const cwd = temporaryFolder({ 'bug.cjs': `process.stdout.write = () => { throw new Error('A bug'); };` });
  cpSync(`${PACKAGE}dist/cli`, `${cwd}/qgate/dist/cli`, { recursive: true });
  const args = ['--require', './bug.cjs', 'qgate/dist/cli/qgate.cjs', '--help'];
  const { stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expect(stderr).toMatch(/Error: A bug\n.*qgate\/dist\/cli\/program-[\w-]+\.cjs:\d+/s);
  expect(stderr).not.toContain(`${PACKAGE}dist`);
});
