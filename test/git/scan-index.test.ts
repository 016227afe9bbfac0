import { expect, test } from 'vitest';
import { scanIndex } from '../../src/git/scan-index.ts';
import { createRepository } from '../support/repository.ts';

const LONG_NAME = `deep/${'n'.repeat(200)}/${'m'.repeat(100)}`;
const NAMES = ['.env', 'a', 'ab', LONG_NAME, 'e/.env.local', 'e/plain', 'é', 'z'];
const raw = (name: string) => Buffer.from(name).toString('latin1');

test.each([3, 4])('an index in version %i is read without the help of git', async (version) => {
  const repository = createRepository(Object.fromEntries(NAMES.map((name) => [name, 'text\n'])));
  repository.sh(`
    ln -s a e/link; git add e/link
    git update-index --assume-unchanged ${LONG_NAME}; git update-index --skip-worktree é
    git update-index --index-version ${version}`);

  // Git's own listing has no times, so it would call every file recent.
  expect(await scanIndex(repository.path, Date.now() + 3_600_000)).toEqual({
    hidden: [LONG_NAME, raw('é')],
    skipped: [raw('é')],
    recent: [],
    links: ['e/link'],
    trackedEnvFiles: ['.env', 'e/.env.local'],
  });
  expect((await scanIndex(repository.path, 0)).recent).toEqual([...NAMES, 'e/link'].map(raw).sort());
});
