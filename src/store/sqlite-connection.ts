import type { Builder, Connection } from './connection.ts';
import type { Database } from './open-database.ts';

export function sqliteConnection(database: Database): Connection {
  let builder: Promise<Builder> | undefined;
  return {
    builder() {
      builder ??= import('./sqlite-builder.ts').then(({ sqliteBuilder }) => sqliteBuilder(database));
      return builder;
    },
    async exclusively(work) {
      return (await this.builder()).transaction().execute(work);
    },
    async insertOnce(table, row) {
      const columns = Object.keys(row);
      const places = columns.map(() => '?');
      database
        .prepare(`insert into ${table} (${columns}) values (${places}) on conflict do nothing`)
        .run(...Object.values(row));
    },
    // The local tables share the database, and its owner closes it.
    close: async () => {},
  };
}
