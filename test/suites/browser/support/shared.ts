import { afterAll, beforeAll, beforeEach } from 'vitest';
import { collectingCleanUps } from '../../../support/clean-up.ts';
import { useEmptyHome } from '../../../support/empty-home.ts';
import { createDatabase } from '../../../support/postgres.ts';

/**
 * Makes projects, runs and a server once for all tests of a file, which then share its home and store.
 * Under `scripts/with-postgres.sh` that store is a new PostgreSQL database.
 * The object that is returned has the fields of what `make` gave, once the tests run.
 */
export function sharedByFile<Made extends object>(make: () => Promise<Made>): Made {
  const shared = {} as Made;
  const cleanUps = [];
  let home: object;
  beforeAll(
    () =>
      collectingCleanUps(cleanUps, async () => {
        home = useEmptyHome();
        if (process.env.POSTGRES_URL) home = { ...home, QGATE_STORE: await createDatabase() };
        Object.assign(process.env, home);
        Object.assign(shared, await make());
      }),
    180_000,
  );
  beforeEach(() => void Object.assign(process.env, home));
  afterAll(async () => {
    for (const action of cleanUps.reverse()) await action();
  });
  return shared;
}
