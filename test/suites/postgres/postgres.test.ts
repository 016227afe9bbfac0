import { expect, onTestFinished, test, vi } from 'vitest';
import { createReviewer } from '../../../src/index.ts';
import { openStore } from '../../../src/store/store.ts';
import { statsOf } from '../../../src/workflows/history/history.ts';
import { storeContract } from '../../store/contract.ts';
import { stopOwnClock } from '../../support/clock.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { createDatabase, lockTable, query } from '../../support/postgres.ts';
import { eventually } from '../../support/processes.ts';
import { createProject } from '../../support/project.ts';
import { decision } from '../../support/records.ts';

storeContract(createDatabase);

test('machines that create the tables at once share one log', async () => {
  const project = createProject({ gates: { ok: 'true' }, store: await createDatabase() });
  const machine = () => ({ env: { QGATE_HOME: temporaryFolder() } });
  const made = await Promise.all(Array.from({ length: 6 }, () => project.decide(['check'], machine())));
  expect(made.flatMap(({ notes }) => notes)).toEqual([]);
  expect((await project.qgate(['log', '--json'], machine())).json()).toHaveLength(6);
  expect((await project.qgate(['log', '--json'], { env: { QGATE_STORE: 'sqlite' } })).json()).toEqual([]);
});

test('a database from a newer release is refused', async () => {
  const env = { QGATE_STORE: await createDatabase() };
  const project = createProject({});
  await project.qgate(['log'], { env });
  await query(env.QGATE_STORE, 'insert into qgate_migrations values (999)');
  expect(await project.qgate(['log'], { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a newer qgate'),
  });
});

test('a long-lived reviewer outlives the loss of its connections', async () => {
  const store = await createDatabase();
  const reviewer = createReviewer({ store });
  onTestFinished(() => reviewer.close());
  const review = () => reviewer.review({ prompt: 'Hello', answer: 'Hello.' });
  await review();
  await query(
    store,
    `select pg_terminate_backend(pid, 5000) from pg_stat_activity where application_name = 'qgate' and datname = current_database()`,
  );
  expect((await review()).notes).toEqual([]);
});

test('a stricter default isolation costs no decision', async () => {
  const url = await createDatabase();
  await query(
    url,
    `alter database ${new URL(url).pathname.slice(1)} set default_transaction_isolation = serializable`,
  );
  const store = openStore(null, async () => url);
  onTestFinished(() => store.close());
  await Promise.all(Array.from({ length: 40 }, (_, index) => store.decisions.record(decision(`d${index}`))));
  expect((await statsOf(store, {})).decisions).toBe(40);
});

test('a connection whose query timed out is not used again', async () => {
  const url = await createDatabase();
  const store = openStore(null, async () => `${url}&query_timeout=600000`);
  onTestFinished(() => store.close());
  await store.decisions.record(decision('a'));
  stopOwnClock('timers');
  for (const stuck of [
    () => store.approvals.list({}),
    () => store.approvals.move('a', ['pending'], 'approved'),
  ]) {
    const { waiters, release } = await lockTable(url, 'approvals');
    const failure = stuck().catch((error) => error);
    await eventually(waiters).toBe(1);
    vi.advanceTimersByTime(600_000);
    expect(await failure).toMatchObject({
      code: 'STORE_FAIL',
      message: expect.stringContaining('timeout'),
    });
    expect(await store.decisions.projects()).toEqual(['/p']);
    await release();
  }
});

test("no index depends on the database's language, whose order a system upgrade may change", async () => {
  const url = await createDatabase();
  const store = openStore(null, async () => url);
  onTestFinished(() => store.close());
  await store.decisions.projects();
  const indexed = await query(
    url,
    `select distinct collname from pg_index, unnest(indcollation) as used, pg_collation, pg_class
     where used = pg_collation.oid and indrelid = pg_class.oid and relnamespace = 'public'::regnamespace`,
  );
  expect(indexed.rows).toEqual([{ collname: 'C' }]);
});

test('a database that cannot hold every script is refused before it has any table', async () => {
  const QGATE_STORE = await createDatabase("template template0 encoding 'LATIN1' locale 'C'");
  expect(await createProject({}).qgate(['log'], { env: { QGATE_STORE } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('encoding is LATIN1'),
  });
  expect((await query(QGATE_STORE, "select from pg_tables where schemaname = 'public'")).rowCount).toBe(0);
});

test('an approved change is reported as committed, though the store fails to close its request', async () => {
  const store = await createDatabase();
  const project = createProject({ gates: { ok: 'true' }, review: { diff: true }, store });
  const { id } = await project.decide(['run', '--', 'touch', 'new']);
  await query(store, "alter table approvals add check (status <> 'approved')");
  expect(await project.decide(['approve', id])).toMatchObject({
    exit: 0,
    commit: project.head(),
    notes: [expect.stringContaining('The request could not be closed')],
  });
});
