import { readdirSync, readFileSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { qgate } from '../support/cli.ts';
import { PACKAGE } from '../support/consumer.ts';
import { temporaryFolder } from '../support/folder.ts';
import { openRepository } from '../support/repository.ts';

const RELEASES = `${PACKAGE}/test/surface/releases`;

test.each(readdirSync(RELEASES))('all that version %s wrote still opens', async (version) => {
  const release = `${RELEASES}/${version}`;
  const top = temporaryFolder();
  const read = (name: string) => readFileSync(`${release}/${name}`, 'utf8').replaceAll('/TOP', top);
  openRepository(top).sh(`mkdir home; git clone -q --mirror "${release}/repo.bundle" repo/.git
    cd repo; git config core.bare false; git reset -q --hard`);
  const database = new DatabaseSync(`${top}/home/store.db`);
  database.exec(`pragma journal_mode = wal; begin; ${read('store.sql')} commit`);
  database.close();
  const ask = async (args: string[], home = 'home') =>
    (await qgate([...args, '--json'], { cwd: `${top}/repo`, env: { QGATE_HOME: `${top}/${home}` } })).json();

  const decisions = JSON.parse(read('decisions.json'));
  expect(decisions.map(({ outcome }) => outcome)).toEqual(['approval', 'pass', 'block', 'pass', 'pass']);
  expect(await ask(['log'])).toMatchObject(decisions);
  expect(await ask(['approvals'])).toMatchObject(JSON.parse(read('approvals.json')));
  expect(await ask(['attempts', 'list'])).toMatchObject(JSON.parse(read('attempts.json')));
  expect(await ask(['attempts', 'restore'])).toMatchObject({ files: ['a.txt'] });
  expect(await ask(['check'])).toMatchObject({ outcome: 'block', checks: [{ name: 'test' }] });

  const audits = readdirSync(release).filter((name) => name.startsWith('audit_wal'));
  expect(audits).toEqual([expect.stringMatching(/\d{6}\.jsonl\.gz$/), 'audit_wal.jsonl']);
  await ask(['log', '--import', ...audits.map((name) => `${release}/${name}`)], 'other');
  expect(await ask(['log', '--all'], 'other')).toMatchObject(
    decisions.map(({ id, outcome }) => ({ id, outcome })),
  );
});
