import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import { CompiledQuery, type DatabaseConnection, Kysely, SqliteDialect, SqliteDriver } from 'kysely';
import type { QueryBuilder } from '../tables.ts';

/** Kysely on our SQLite. Its own driver expects better-sqlite3, and takes the write lock too late. */
export function sqliteBuilder(database: DatabaseSyncInstance): QueryBuilder {
  addRegexpMatch(database);
  const config = {
    database: {
      close: () => database.close(),
      prepare(sql: string) {
        const statement = database.prepare(sql);
        return {
          reader: statement.columns().length > 0,
          all: (parameters: readonly unknown[]) => statement.all(...parameters),
          run: (parameters: readonly unknown[]) => statement.run(...parameters),
          iterate: (parameters: readonly unknown[]) => statement.iterate(...parameters),
        };
      },
    },
  };
  const dialect = Object.assign(new SqliteDialect(config), {
    createDriver: () => new ImmediateDriver(config),
  });
  return new Kysely({ dialect });
}

/** As much of PostgreSQL's `regexp_match` as a search needs: it is null unless the text matches. */
function addRegexpMatch(database: DatabaseSyncInstance): void {
  let last = { pattern: '', compiled: /(?:)/ };
  database.function('regexp_match', { deterministic: true }, (text: string, pattern: string) => {
    if (pattern !== last.pattern) last = { pattern, compiled: new RegExp(pattern) };
    return last.compiled.test(text) ? 1 : null;
  });
}

class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}
