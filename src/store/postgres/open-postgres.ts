import pg from 'pg';
import { hasCode } from '../../errors.ts';
import type { Builder, Connection } from '../connection.ts';
import { POSTGRES_MIGRATIONS } from './migrations.ts';

const CONNECT_TIMEOUT_MS = 3000;
const QUERY_TIMEOUT_MS = 15_000;
const MOST_CONNECTIONS = 4;
/** One lock for all of qgate, held to the end of a transaction. The number spells "qgat". */
const TAKE_LOCK = 'select pg_advisory_xact_lock(1902600564)';
/** Under a stricter level, a transaction would not see what was committed while it waited for the lock. */
const READ_COMMITTED = 'set transaction isolation level read committed';
const UNDEFINED_TABLE = '42P01';

/** Connects to a PostgreSQL database, and creates or upgrades qgate's tables in it. */
export async function openPostgres(url: string): Promise<Connection> {
  const types = new pg.TypeOverrides();
  // Counts, sums and times in milliseconds all fit a number.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    max: MOST_CONNECTIONS,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    allowExitOnIdle: true,
    application_name: 'qgate',
  });
  // A connection that breaks fails its query, and is replaced. Unheard, its event would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  try {
    await migrate(pool);
  } catch (error) {
    await pool.end();
    throw error;
  }

  let loading: Promise<Builder> | undefined;
  const builder = () => {
    loading ??= import('./postgres-builder.ts').then(({ postgresBuilder }) => postgresBuilder(pool));
    return loading;
  };
  return {
    builder,
    async exclusively(work) {
      const { transactionAfter } = await import('./postgres-builder.ts');
      // A client that vanishes with the lock must not hold up every other machine.
      const opening = `${READ_COMMITTED}; set local idle_in_transaction_session_timeout = ${QUERY_TIMEOUT_MS}; ${TAKE_LOCK}`;
      return transactionAfter(await builder(), opening, work);
    },
    async insertOnce(table, row) {
      const columns = Object.keys(row);
      const places = columns.map((_, index) => `$${index + 1}`);
      await pool.query(
        `insert into ${table} (${columns}) values (${places}) on conflict do nothing`,
        Object.values(row),
      );
    },
    close: () => pool.end(),
  };
}

async function migrate(pool: pg.Pool): Promise<void> {
  const versionIn = async (database: pg.Pool | pg.PoolClient): Promise<number> =>
    (await database.query('select max(version) as version from qgate_migrations')).rows[0].version ?? 0;
  const known = await versionIn(pool).catch((error) =>
    hasCode(error, UNDEFINED_TABLE) ? 0 : Promise.reject(error),
  );
  if (known === POSTGRES_MIGRATIONS.length) return;

  const client = await pool.connect();
  try {
    await client.query(
      `begin; ${READ_COMMITTED}; ${TAKE_LOCK}; create table if not exists qgate_migrations (version integer primary key)`,
    );
    // Read again under the lock: another machine may have been first.
    const version = await versionIn(client);
    if (version > POSTGRES_MIGRATIONS.length)
      throw new Error('it was written by a newer qgate; upgrade this one');
    for (const [index, migration] of POSTGRES_MIGRATIONS.slice(version).entries()) {
      await client.query(`${migration}; insert into qgate_migrations values (${version + index + 1})`);
    }
    await client.query('commit');
  } finally {
    // Dropping the connection also rolls back whatever was left half done.
    client.release(true);
  }
}
