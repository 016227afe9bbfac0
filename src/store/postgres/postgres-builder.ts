import { Kysely, PostgresDialect, type PostgresPool, sql } from 'kysely';
import type { Builder } from '../connection.ts';

export function postgresBuilder(pool: PostgresPool): Builder {
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

/** Runs a transaction that starts with some statements of PostgreSQL's own. */
export function transactionAfter<T>(
  db: Builder,
  opening: string,
  work: (db: Builder) => Promise<T>,
): Promise<T> {
  return db.transaction().execute(async (transaction) => {
    await sql.raw(opening).execute(transaction);
    return work(transaction);
  });
}
