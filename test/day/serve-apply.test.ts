import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve } from '../server/served.ts';
import { qgate } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';
import { eventually, waitForExit, waitForLine } from '../support/processes.ts';
import { createRepository, openRepository } from '../support/repository.ts';

const SKIP = `echo "test.skip('adds', () => {});" > a.test.js`;

/** A parked change, made in a package of a repository whose path needs quoting. Its gate waits while `hold` exists. */
async function park() {
  const out = temporaryFolder();
  const gate = `if [ -f ${out}/hold ]; then echo "$$ $QGATE_TOKEN" > ${out}/gate; fi; while [ -f ${out}/hold ]; do sleep 0.05; done`;
  const { path } = createRepository({
    'web/qgate.yaml': JSON.stringify({ gates: { test: gate } }),
    'web/a.test.js': "test('adds', () => {});\n",
  });
  const repository = openRepository(join(temporaryFolder(), "it's $HOME"));
  renameSync(path, repository.path);
  const cwd = join(repository.path, 'web');
  const { id } = (await qgate(['run', '--json', '-m', 'Skip', '--', 'sh', '-c', SKIP], { cwd })).json();
  repository.sh('echo later > web/b.txt; git add -A; git commit -qm later');
  return { repository, id, out, action: `/api/actions/${id}` };
}

test.each([
  [['--allow-host', 'proxy.example'], {}, 'refused with --allow-host'],
  // This token is refused next, so the server would not listen even if it accepted the address.
  [['--host', '0.0.0.0'], { QGATE_TOKEN: 'a b' }, 'not a loopback address'],
  [[], { CODEX_THREAD_ID: 'one' }, 'this is the shell of Codex'],
])('--apply is refused with %j %j', async (args, env, words) => {
  await expect(serve(temporaryFolder(), { args: ['--apply', ...args], env })).rejects.toThrow(words);
});

test('without --apply nothing runs, idle polls start no git, and the command works from any shell', async () => {
  const { repository, id, out, action } = await park();
  const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  writeFileSync(join(out, 'git'), `#!/bin/sh\necho >> ${out}/calls\nexec ${git} "$@"\n`, { mode: 0o755 });
  const { call } = await serve(temporaryFolder(), { env: { PATH: `${out}:${process.env.PATH}` } });
  await call(`/api/approvals/${id}/approve`, {});
  expect((await call(action, { kind: 'apply' })).status).toBe(403);

  const poll = () =>
    Promise.all(
      ['/api/attempts?all=true', '/api/approvals', `${action}?kind=apply`].map(
        async (path) => (await call(path)).body,
      ),
    );
  await poll();
  rmSync(join(out, 'calls'));
  const [{ attempts }, , { command }] = await poll();
  expect([attempts, existsSync(join(out, 'calls'))]).toMatchObject([[{ id, state: 'parked' }], false]);

  execFileSync('/bin/sh', ['-c', command], {
    cwd: out,
    env: { PATH: process.env.PATH, HOME: out },
    stdio: 'pipe',
  });
  expect((await poll())[0].attempts).toMatchObject([{ state: 'committed', committedAs: repository.head() }]);
});

test('one action runs at a time, without the token, and stopping the server rolls it back', async () => {
  const { repository, id, out, action } = await park();
  const start = () => serve(temporaryFolder(), { args: ['--apply'], env: { QGATE_TOKEN: 'the-token' } });
  const { call, child, finished } = await start();
  const statusOf = async (path: string, kind: string) => (await call(path, { kind })).status;
  expect([
    await statusOf(action, 'apply'),
    await statusOf(action, 'merge'),
    await statusOf('/api/actions/--all', 'merge'),
    await statusOf(action, 'prune'),
  ]).toEqual([409, 404, 404, 400]);

  await call(`/api/approvals/${id}/approve`, {});
  const head = repository.head();
  writeFileSync(join(out, 'hold'), '');
  expect((await Promise.all([statusOf(action, 'apply'), statusOf(action, 'apply')])).sort()).toEqual([
    200, 409,
  ]);
  const gate = await waitForLine(join(out, 'gate'));
  expect([gate, await statusOf(action, 'restore')]).toEqual([expect.stringMatching(/^\d+$/), 409]);

  child.kill('SIGTERM');
  expect((await finished).status).toBe(0);
  await waitForExit(gate);
  expect([repository.head(), repository.status()]).toEqual([head, '']);

  rmSync(join(out, 'hold'));
  const again = await start();
  expect((await again.call('/api/attempts?all=true')).body.attempts).toMatchObject([{ id, state: 'parked' }]);
  await again.call(action, { kind: 'apply' });
  await eventually(async () => (await again.call(`${action}?kind=apply`)).body.latest.status).toBe('done');
  expect(readFileSync(join(repository.path, 'web/a.test.js'), 'utf8')).toContain('skip');
  expect((await again.call(`/api/approvals/${id}`)).body).toMatchObject({ commit: repository.head() });
});
