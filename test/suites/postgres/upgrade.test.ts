import { createDatabase, query } from '../../support/postgres.ts';
import { upgradeContract } from '../../surface/upgrade-contract.ts';

upgradeContract('-postgres', async ({ env, postgresDump }) => {
  env.QGATE_STORE = await createDatabase();
  await query(env.QGATE_STORE, postgresDump());
});
