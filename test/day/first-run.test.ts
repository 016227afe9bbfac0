// What a person meets in the minutes after `qgate init`.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { EXECUTABLE, qgate } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createRepository } from '../support/repository.ts';

const packageIn = (folder: string, sum: number) => ({
  [`${folder}/package.json`]: JSON.stringify({
    name: folder.replace(/\W/g, ''),
    scripts: { test: 'node --test' },
  }),
  [`${folder}/sum.test.js`]: `require('node:test')('adds', () => require('node:assert').equal(1 + 1, ${sum}));\n`,
});

test('a workspace package that is added later is tested, even under a new pattern', async () => {
  const root = (...workspaces: string[]) => ({
    'package.json': JSON.stringify({ workspaces, scripts: { test: 'npm test --workspaces' } }),
  });
  const repository = createRepository({ ...root('libs/*'), ...packageIn('libs/my cart', 2) });
  const cwd = repository.path;
  await qgate(['init'], { cwd });
  expect(await qgate(['check'], { cwd })).toMatchObject({ status: 0 });

  const later = temporaryFolder({ ...root('libs/*', 'apps/*'), ...packageIn('apps/shop', 3) });
  repository.sh(`cp -R '${later}/.' .`);
  const { checks } = (await qgate(['check', '--json'], { cwd })).json();
  expect(checks).toMatchObject([
    { name: 'test:libs/my cart', status: 'pass' },
    { name: 'test:new-packages', status: 'fail', output: expect.stringContaining('adds') },
  ]);
});

const IN_TERMINAL = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';

test.skipIf(spawnSync('python3', ['-V']).status !== 0).each([
  ['\n', true],
  ['n\n', false],
])('in a terminal, the answer %j decides whether the gates run once', (input, runs) => {
  const { path } = createRepository({ Makefile: 'test:\n\t@test 1 = 2\nlint:\n\t@test 1 = 1\n' });
  const { status, stdout } = spawnSync('python3', ['-c', IN_TERMINAL, process.execPath, EXECUTABLE, 'init'], {
    cwd: path,
    input,
    encoding: 'utf8',
    env: { ...process.env, CI: '', NO_COLOR: '1' },
  });
  expect(status).toBe(0);
  expect(stdout).toContain('Run the gates once now');
  expect(/lint +passed \(\d.*Red today: test\./s.test(stdout)).toBe(runs);
});
