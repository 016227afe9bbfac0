import { afterAll, beforeAll, beforeEach } from 'vitest';
import { collectingCleanUps } from '../../../support/clean-up.ts';
import { useEmptyHome } from '../../../support/empty-home.ts';

/**
 * Makes projects, runs and a server once for all tests of a file, which then share its home and store.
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
