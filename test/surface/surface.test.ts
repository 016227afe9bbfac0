import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSurface } from './read-surface.ts';

const SNAPSHOT = new URL('surface.txt', import.meta.url);

test('the public surface has lost nothing, and gained only what is recorded', async () => {
  const present = await readSurface();
  const recorded = readFileSync(SNAPSHOT, 'utf8').split('\n').filter(Boolean);
  const lost = recorded.filter((fact) => !present.includes(fact));
  const gained = present.filter((fact) => !recorded.includes(fact));

  expect(lost, 'Users rely on these. Put them back, or delete their lines for a major version.').toEqual([]);
  if (process.env.UPDATE_SURFACE) writeFileSync(SNAPSHOT, `${present.join('\n')}\n`);
  else expect(gained, 'These can never be taken back. If that is meant, run `npm run surface`.').toEqual([]);
});
