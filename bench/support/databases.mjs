import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DatabaseSync } from '@photostructure/sqlite';
import pg from 'pg';

const WITH_POSTGRES = fileURLToPath(new URL('../../scripts/with-postgres.sh', import.meta.url));
const NOT_INSTALLED = 2;

// Each has `create(home)`, which gives a database: its `url`, and `load(fill)`, which hands `fill` a way to run SQL.

export const sqlite = {
  name: 'SQLite',
  create: async (home) => ({
    async load(fill) {
      const database = new DatabaseSync(join(home, 'store.db'));
      database.exec('pragma synchronous = off; pragma cache_size = -500000');
      await fill((sql) => database.exec(sql));
      database.exec('pragma wal_checkpoint(truncate)');
      database.close();
    },
    drop: () => rmSync(home, { recursive: true }),
  }),
  stop() {},
};

/** A throw-away server with default settings, which ends with this process. Null if PostgreSQL is not installed. */
export async function startPostgres() {
  const child = spawn('bash', [WITH_POSTGRES, 'sh', '-c', 'echo "$POSTGRES_URL"; cat'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exit = once(child, 'exit');
  const [said] = await Promise.race([once(child.stdout, 'data'), exit]);
  if (said === NOT_INSTALLED) return null;
  if (!Buffer.isBuffer(said)) throw new Error('PostgreSQL did not start.');

  const server = said.toString().trim();
  let made = 0;
  return {
    name: 'PostgreSQL',
    async create() {
      const name = `bench_${++made}`;
      await connected(server, (execute) => execute(`create database ${name}`));
      const url = server.replace('/postgres?', `/${name}?`);
      return {
        url,
        load: (fill) =>
          connected(url, async (execute) => {
            await fill(execute);
            // What the server would have done by itself, had the rows come one by one.
            for (const chore of ['vacuum analyze', 'checkpoint']) await execute(chore);
          }),
        drop: () => connected(server, (execute) => execute(`drop database ${name} with (force)`)),
      };
    },
    async stop() {
      child.stdin.end();
      await exit;
    },
  };
}

async function connected(url, work) {
  const client = new pg.Client(url);
  await client.connect();
  await work((sql) => client.query(sql)).finally(() => client.end());
}
