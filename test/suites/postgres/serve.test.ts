import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EMPTY, GOOD, NEEDS_APPROVAL, serve } from '../../server/served.ts';
import { qgate } from '../../support/cli.ts';
import { stoppedClock } from '../../support/clock.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { createDatabase, lockTable, startOwnServer } from '../../support/postgres.ts';
import { eventually } from '../../support/processes.ts';
import { createProject } from '../../support/project.ts';

const UNAVAILABLE = {
  status: 503,
  body: {
    error: { code: 'UNAVAILABLE', message: expect.stringContaining('Cannot use the PostgreSQL store') },
  },
};

test('what one machine asks, another reads, decides, labels and counts', async () => {
  const cwd = temporaryFolder();
  const QGATE_STORE = await createDatabase();
  const machine = () => serve(cwd, { env: { QGATE_STORE, QGATE_HOME: temporaryFolder() } });
  const [one, other] = await Promise.all([machine(), machine()]);
  const ask = async (answer: string) =>
    (await one.call('/api/review', { ...NEEDS_APPROVAL, answer, session: '会话' })).body.id;
  const odd = `${NEEDS_APPROVAL.answer}\0\ud800`;
  const [first, second] = [await ask(NEEDS_APPROVAL.answer), await ask(odd)];
  const blocked = (await one.call('/api/review', EMPTY)).body.id;

  expect((await other.call('/api/approvals')).body.approvals).toMatchObject([{ id: second }]);
  expect((await other.call(`/api/approvals/${second.slice(0, 6)}`)).body.text).toBe(odd);
  expect((await other.call(`/api/approvals/${first}/approve`, {})).status).toBe(409);
  const answers = await Promise.all(
    [one, other].map(({ call }) => call(`/api/approvals/${second}/approve`, {})),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  await other.call(`/api/decisions/${blocked}/label`, { label: 'bad' });

  expect((await one.call('/api/decisions?limit=2')).body).toMatchObject({
    decisions: [{ id: blocked, label: 'bad' }, { id: second }],
    next: second,
  });
  expect((await one.call('/api/projects')).body.projects).toEqual([cwd]);
  expect((await one.call('/api/stats?since=100000000d')).body).toMatchObject({
    decisions: 3,
    approvals: { asked: 2, pending: 0, approved: 1 },
    labels: { bad: 1 },
  });
});

test('a folder that only another machine has named is not read for a diff', async () => {
  const env = { QGATE_STORE: await createDatabase() };
  const project = createProject({ gates: { test: 'test ! -f bug' } });
  const { id } = await project.decide(['run', '-m', 'Add a bug', '--', 'touch', 'bug'], { env });
  const changesIn = async (cwd: string) => {
    const { call } = await serve(cwd, { env: { ...env, QGATE_HOME: temporaryFolder() } });
    return (await call(`/api/decisions/${id}/work`)).body.changes;
  };
  expect(await changesIn(temporaryFolder())).toEqual([]);
  expect(await changesIn(project.path)).toMatchObject([{ diff: { files: [{ path: 'bug' }] } }]);
});

test('it outlives the server going away, in the middle of a query too, and loses no decision', async () => {
  const { url, control } = await startOwnServer();
  const [cwd, env] = [temporaryFolder(), { QGATE_STORE: url }];
  const { call, child, finished } = await serve(cwd, { env });
  const ids = async () => (await call('/api/decisions')).body.decisions.map(({ id }) => id);
  const before = (await call('/api/review', NEEDS_APPROVAL)).body.id;

  const { waiters } = await lockTable(url, 'approvals');
  const underway = [call('/api/approvals'), call(`/api/approvals/${before}/approve`, {})];
  await eventually(waiters).toBe(2);
  await control('stop');
  expect(await Promise.all([...underway, call('/api/stats')])).toMatchObject(Array(3).fill(UNAVAILABLE));
  const during = (await call('/api/review', EMPTY)).body;
  expect(during).toMatchObject({ outcome: 'block', notes: [expect.stringContaining('qgate log --import')] });

  await control('start');
  expect((await call(`/api/approvals/${before}/approve`, {})).body.status).toBe('approved');
  expect(await ids()).toEqual([before]);
  await qgate(['log', '--import', `${process.env.QGATE_HOME}/audit_wal.jsonl`], { cwd, env });
  expect(await ids()).toEqual([during.id, before]);
  child.kill('SIGTERM');
  expect(await finished).toMatchObject({ status: 0, stderr: '' });
});

test('a crowd of requests shares four connections, and may wait longer for one than it may take to connect', async () => {
  const QGATE_STORE = await createDatabase();
  const env = { QGATE_STORE, ...stoppedClock({ stepMs: 5000 }) };
  const { call, child } = await serve(temporaryFolder(), { env });
  await call('/api/projects');
  const { waiters, release } = await lockTable(QGATE_STORE, 'decisions');
  const crowd = Array.from({ length: 40 }, () => call('/api/review', GOOD));
  // A decision goes to the audit file just before it asks for a connection.
  const audited = () => readFileSync(`${process.env.QGATE_HOME}/audit_wal.jsonl`, 'utf8').trim().split('\n');
  await eventually(audited).toHaveLength(40);
  await eventually(waiters).toBe(4);
  child.kill('SIGURG');
  await release();
  expect((await Promise.all(crowd)).flatMap(({ body }) => body.notes)).toEqual([]);
  expect((await call('/api/stats')).body.decisions).toBe(40);
});
