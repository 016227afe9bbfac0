import type { Connection, QueryBuilder } from '../tables.ts';
import { migrate } from './migrations.ts';
import { type Client, createPool, type Pool } from './pool.ts';

/** By URL. `qgate serve` opens a store for each request, and a crowd of them must not use up the server's connections. */
const inUse = new Map<string, { users: number; opening: Promise<Connection> }>();

/** Connects to a PostgreSQL database, and creates or upgrades qgate's tables in it. */
export async function openPostgres(url: string): Promise<Connection> {
  const shared = inUse.get(url) ?? { users: 0, opening: connect(url) };
  inUse.set(url, shared);
  shared.users++;
  const connection = await shared.opening.catch((error) => {
    inUse.delete(url);
    throw error;
  });
  return {
    ...connection,
    async close() {
      if (--shared.users > 0) return;
      inUse.delete(url);
      await connection.close();
    },
  };
}

async function connect(url: string): Promise<Connection> {
  const pool = createPool(url);
  try {
    await withClient(pool, migrate);
  } catch (error) {
    await pool.end();
    throw error;
  }

  let loading: Promise<QueryBuilder> | undefined;
  const builder = () => {
    loading ??= import('./query-builder.ts').then(({ postgresBuilder }) => postgresBuilder(pool));
    return loading;
  };
  return {
    builder,
    async exclusively(work) {
      const { whileLocked } = await import('./query-builder.ts');
      return whileLocked(await builder(), work);
    },
    async insertOnce(table, row) {
      const columns = Object.keys(row);
      const places = columns.map((_, index) => `$${index + 1}`);
      const insert = `insert into ${table} (${columns}) values (${places}) on conflict do nothing`;
      await withClient(pool, (client) => client.query(insert, Object.values(row)));
    },
    close: pool.end,
  };
}

async function withClient(pool: Pool, work: (client: Client) => Promise<unknown>): Promise<void> {
  const client = await pool.connect();
  await work(client).finally(client.release);
}
