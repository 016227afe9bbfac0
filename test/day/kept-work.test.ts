import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve } from '../server/served.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { eventually } from '../support/processes.ts';
import { createProject } from '../support/project.ts';

const GATES = { test: 'grep -q fine a.txt' };
const KEY = 'sk-made-up-0123456789ABCDEF';
const PASSWORD = 'h0rse-Battery-9';

const inHome = (name: string) => readFileSync(join(process.env.QGATE_HOME, name), 'latin1');

/** One turn that passes, and what the API and the store then have of it. */
async function takeTurn(config: object, prompt = 'Mend the ledger', answer = 'The ledger is mended.') {
  const project = await createHookedProject({ gates: GATES, ...config });
  await project.prompt(prompt);
  project.write({ 'a.txt': 'fine\n' });
  await project.stop(answer, {}, { env: { DB_PASSWORD: PASSWORD } });
  const [stored] = await project.decisions();
  const { call } = await serve(temporaryFolder());
  const work = async () => (await call(`/api/decisions/${stored.id}/work`)).body;
  return { project, stored, call, work };
}

test('texts stay out of the decision and the audit file, are bounded, and lose their secrets', async () => {
  const { stored, work } = await takeTurn(
    {},
    `Use ${KEY} ${'and so on '.repeat(9000)}to the end`,
    `It is ${PASSWORD}.`,
  );
  const { prompt, answer, changes } = await work();
  expect(prompt).toMatch(/^Use \*\*\* and so on .*….* to the end$/);
  expect(prompt.length).toBeLessThanOrEqual(8000);
  expect(answer).toBe('It is ***.');
  expect(changes[0].diff.files).toMatchObject([{ path: 'a.txt', added: 1, removed: 1 }]);
  expect(JSON.stringify(stored) + inHome('audit_wal.jsonl')).not.toMatch(/and so on|It is/);
});

test('with keepText: false no text reaches the store, and the diff is still shown until git loses it', async () => {
  const { project, work } = await takeTurn(
    { history: { keepText: false, shareText: true } },
    'What of the ledger?',
  );
  expect(inHome('store.db')).not.toContain('the ledger');
  expect(await work()).toEqual({
    isKept: true,
    turn: expect.any(String),
    changes: [{ folder: project.path, diff: expect.objectContaining({ added: 1 }) }],
  });
  project.git('gc', '--quiet', '--prune=now');
  expect((await work()).changes).toEqual([{ folder: project.path, diff: null, lost: 'collected' }]);
  rmSync(join(project.path, '.git'), { recursive: true });
  expect((await work()).changes[0].lost).toBe('no-repository');
});

test('a person can have the texts shared and audited, and those outlast the local record', async () => {
  const { stored, call, work } = await takeTurn({
    history: { keepText: '1ms', shareText: true },
    audit: { includeText: true },
  });
  const texts = { prompt: 'Mend the ledger', answer: 'The ledger is mended.' };
  expect(await work()).toMatchObject({ ...texts, isKept: false, changes: [] });
  expect((await call('/api/decisions?search=is+mended')).body.decisions).toMatchObject([
    { id: stored.id, title: texts.prompt },
  ]);
  expect(JSON.parse(inHome('audit_wal.jsonl'))).toMatchObject(texts);
});

test('a log is served by its id alone, page by page, without the secrets that its command had', async () => {
  const print = 'printf "h0rse-"; echo Battery-9; seq 100000; false';
  const project = createProject({ gates: { test: print } });
  const { id, checks } = await project.decide(['check'], { env: { DB_PASSWORD: PASSWORD } });
  expect(readFileSync(checks[0].log, 'utf8')).toContain(PASSWORD);
  const { call } = await serve(temporaryFolder());
  const [log] = (await call(`/api/logs?decision=${id}`)).body.logs;

  const pages: string[] = [];
  for (let before = 1e9; before > 0; ) {
    const { text, start } = (await call(`/api/logs/${log.id}?before=${before}`)).body;
    pages.unshift(text);
    before = start;
  }
  expect(pages).toHaveLength(3);
  expect(pages.join('')).toBe(
    `***\n${Array.from({ length: 100_000 }, (_, index) => `${index + 1}\n`).join('')}`,
  );
  for (const other of [checks[0].log, `../logs/${log.id}`, `${log.id}.log.secrets`, id])
    expect((await call(`/api/logs/${encodeURIComponent(other)}`)).status).toBe(404);
});

test('a night that was killed says so, and is the same night when it is resumed', async () => {
  const project = createProject({ gates: GATES }, { 'tasks.md': '- One\n- Two\n- Three\n' });
  const agent =
    'echo fine > a.txt; if [ "$QGATE_TASK" = "$HANG" ]; then echo waiting; exec cat "$OUT/pipe"; fi';
  const args = (...more: string[]) => ['run', '--tasks', 'tasks.md', ...more, '--', 'sh', '-c', agent];
  execFileSync('mkfifo', [project.out('pipe')]);
  const { call } = await serve(project.path);
  const nights = async () => (await call('/api/nights')).body.nights;

  const { child, finished } = project.start(args(), { env: { HANG: 'Two' } });
  await eventually(nights).toMatchObject([{ isRunning: true, states: ['pass', 'running', 'not-started'] }]);
  child.kill('SIGKILL');
  await finished;
  const [killed] = await nights();
  expect(killed).toMatchObject({ isRunning: false, states: ['pass', 'killed', 'not-started'] });

  await project.qgate(args('--resume'));
  expect(await nights()).toEqual([{ ...killed, states: ['pass', 'pass', 'pass'] }]);
});

test('a branch that was squashed by hand no longer waits on its night', async () => {
  const project = createProject({ gates: { test: 'true' } });
  await project.qgate(['run', '--tasks', '-', '--', 'sh', '-c', 'echo new > b.txt'], { input: 'Add b' });
  const { call } = await serve(temporaryFolder());
  const [night] = (await call('/api/nights')).body.nights;
  const task = async () => (await call(`/api/nights/${night.id}`)).body.tasks[0];
  const { run, branch, toMerge } = await task();
  expect(toMerge).toBe(run);
  project.sh(`git merge -q --squash ${branch} && git commit -qm "By hand"`);
  expect((await task()).toMerge).toBeUndefined();
});
