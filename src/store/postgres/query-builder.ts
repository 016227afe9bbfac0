import { Kysely, PostgresDialect, type PostgresPool, sql } from 'kysely';
import type { QueryBuilder } from '../tables.ts';
import { type Pool, TAKE_LOCK } from './pool.ts';

export function postgresBuilder(pool: Pool): QueryBuilder {
  // Kysely's type also asks for cursors, which only its `stream` uses.
  return new Kysely({ dialect: new PostgresDialect({ pool: pool as unknown as PostgresPool }) });
}

export function whileLocked<T>(db: QueryBuilder, work: (db: QueryBuilder) => Promise<T>): Promise<T> {
  return db.transaction().execute(async (transaction) => {
    await sql.raw(TAKE_LOCK).execute(transaction);
    return work(transaction);
  });
}
