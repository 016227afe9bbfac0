import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { onTestFinished } from 'vitest';

export async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

/** The URL of an empty database, on the server that `scripts/with-postgres.sh` has started. */
export async function createDatabase() {
  const server = process.env.POSTGRES_URL;
  if (!server) throw new Error('There is no PostgreSQL server. Run `npm run test:postgres`.');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(server, `create database ${name}`);
  onTestFinished(async () => void (await query(server, `drop database ${name} with (force)`)));
  return server.replace('/postgres?', `/${name}?`);
}
