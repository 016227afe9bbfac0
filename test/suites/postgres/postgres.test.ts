import { expect, onTestFinished, test } from 'vitest';
import { createReviewer } from '../../../src/index.ts';
import { storeContract } from '../../store/contract.ts';
import { temporaryFolder } from '../../support/folder.ts';
import { createDatabase, query } from '../../support/postgres.ts';
import { createProject } from '../../support/project.ts';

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
