import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { cleanUp } from './clean-up.ts';

export async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(sql).finally(() => client.end());
}

/** The URL of an empty database, on the server that `scripts/with-postgres.sh` has started. */
export async function createDatabase(options = '') {
  const server = process.env.POSTGRES_URL;
  if (!server) throw new Error('There is no PostgreSQL server. Run `npm run test:postgres`.');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(server, `create database ${name} ${options}`);
  cleanUp(async () => void (await query(server, `drop database ${name} with (force)`)));
  return server.replace('/postgres?', `/${name}?`);
}

/** A server for one test, which may stop and start it. */
export async function startOwnServer() {
  const obey =
    'echo "$POSTGRES_URL"; while read -r order; do control_postgres "$order" </dev/null; echo; done';
  const child = spawn('bash', ['scripts/with-postgres.sh', 'bash', '-c', obey], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  onTestFinished(async () => {
    child.stdin.end();
    await ended;
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const url: string = (await lines.next()).value;
  const control = async (order: 'stop' | 'start') => {
    child.stdin.write(`${order}\n`);
    await lines.next();
  };
  return { url, control };
}

/** Keeps everyone else from a table until the test ends. `waiters` counts those who wait for it. */
export async function lockTable(url: string, table: string) {
  const holder = new pg.Client(url).on('error', () => {});
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query(`begin; lock table ${table}`);
  const waiting = `select from pg_locks where not granted and relation = '${table}'::regclass`;
  return {
    waiters: async () => (await holder.query(waiting)).rowCount,
    release: () => holder.query('commit'),
  };
}
