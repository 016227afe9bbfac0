import { statSync, writeFileSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/store/store.ts';
import { createProject } from '../support/project.ts';
import { request } from '../support/records.ts';

const storePath = () => `${process.env.QGATE_HOME}/store.db`;

test('processes that create the store at once lose no decision', async () => {
  const project = createProject({ gates: { ok: 'true' } });
  const decisions = await Promise.all(Array.from({ length: 8 }, () => project.decide(['check'])));
  const logged = (await project.qgate(['log', '--json'])).json();
  expect(logged.map(({ id }) => id).sort()).toEqual(decisions.map(({ id }) => id).sort());
  expect(statSync(process.env.QGATE_HOME).mode & 0o777).toBe(0o700);
});

test('a store from a newer release is refused, and not touched', async () => {
  const project = createProject({ gates: { ok: 'true' } });
  await project.qgate(['check']);
  const database = new DatabaseSync(storePath());
  database.exec('pragma user_version = 999');
  expect(await project.qgate(['check'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a newer qgate'),
  });
  expect(database.prepare('select count(*) as n from decisions').get().n).toBe(1);
  database.close();
});

test('a store that cannot be opened stops a run before the agent starts', async () => {
  const project = createProject({ gates: { ok: 'true' } });
  writeFileSync(process.env.QGATE_HOME, 'not a folder');
  const { status, stderr } = await project.qgate(['run', '--', 'touch', 'new']);
  expect({ status, started: project.has('new') }).toEqual({ status: 2, started: false });
  expect(stderr).toContain('set QGATE_HOME to another folder');
});

test("two stores in one process do not wait for each other's lock", async () => {
  const stores = [openStore(process.env.QGATE_HOME), openStore(process.env.QGATE_HOME)];
  onTestFinished(async () => void (await Promise.all(stores.map((store) => store.close()))));
  await Promise.all(stores.map(({ approvals }) => approvals.list({})));
  await Promise.all(
    stores.map(({ approvals }, index) =>
      approvals.ask(request(`r${index}`, { session: `s${index}` }), (pending) => pending),
    ),
  );
  expect(await stores[0].approvals.list({})).toHaveLength(2);
});

test('local records are found by a field that holds text, as by one that is true', async () => {
  const store = await openStore(null, async () => undefined);
  const records = store.records('sample', null);
  const fields = { path: '/home/shop', yes: true, no: false, none: null, absent: undefined };
  for (const [key, field] of Object.entries(fields)) records.set(key, { field });
  expect([...records.where('field').keys()].sort()).toEqual(['path', 'yes']);
  await store.close();
});
