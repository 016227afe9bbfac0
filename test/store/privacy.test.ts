import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '../../src/store/store.ts';
import { temporaryFolder, writeFiles } from '../support/folder.ts';
import { createProject } from '../support/project.ts';

test("in a home that others can enter, they can read none of qgate's records, new or old", async () => {
  const home = temporaryFolder({ 'config.yaml': '{}' });
  chmodSync(home, 0o755);
  chmodSync(join(home, 'config.yaml'), 0o644);
  const readable = () =>
    ['.', ...readdirSync(home)].filter((name) => statSync(join(home, name)).mode & 0o077);
  const project = createProject({ gates: { test: 'echo wrong; false' } });
  const check = () => project.decide(['check'], { env: { QGATE_HOME: home } });

  // While the store is open, SQLite keeps its two other files.
  const store = openStore(home);
  await check();
  expect(readdirSync(home)).toEqual(
    expect.arrayContaining(['store.db', 'store.db-wal', 'store.db-shm', 'audit_wal.jsonl', 'logs']),
  );
  expect(readable()).toEqual(['.', 'config.yaml']);

  writeFiles(home, { 'audit_wal-202601.jsonl.gz': '' });
  execFileSync('chmod', ['-R', 'go+rX', home]);
  expect(await check()).toMatchObject({ outcome: 'block', notes: [] });
  expect(readable()).toEqual(['.', 'config.yaml']);
  await store.close();
});
