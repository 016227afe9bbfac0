import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import { messageOf, QgateError } from '../../errors.ts';
import type { Connection, QueryBuilder } from '../tables.ts';
import { SQLITE_MIGRATIONS } from './migrations.ts';
import { prepareDatabaseFile } from './prepare-database-file.ts';

const BUSY_TIMEOUT_MS = 10_000;
const CURE =
  'Make it writable, free space on its disk or, if it is damaged, move it away; or set QGATE_HOME to another folder.';
/** SQLite's primary result codes READONLY, IOERR, CORRUPT, FULL and CANTOPEN. */
const DISK_FAILURES = [8, 10, 11, 13, 14];
const DECISIONS_KEPT_IN_MEMORY = 1000;

export type Database = DatabaseSyncInstance;

/** Opens the SQLite store in qgate's home, creating or upgrading it. */
export function openDatabase(home: string): Database {
  const path = join(home, 'store.db');
  try {
    prepareDatabaseFile(path);
    const database = new (loadSqlite().DatabaseSync)(path, { timeout: BUSY_TIMEOUT_MS });
    database.exec('pragma synchronous = normal');
    if (versionOf(database) !== SQLITE_MIGRATIONS.length) migrate(database);
    return database;
  } catch (cause) {
    if (cause instanceof QgateError) throw cause;
    throw new QgateError('STORE_FAIL', `Cannot open the store ${path}: ${messageOf(cause)}. ${CURE}`, {
      cause,
    });
  }
}

/** Gives SQLite's complaint about its disk the file's name and a next step. Any other error is returned as it is. */
export function explainDiskFailure(cause: unknown, home: string): unknown {
  // The primary code is the low byte of an extended one.
  if (!DISK_FAILURES.includes(Object(cause).errcode & 0xff)) return cause;
  const message = `Cannot use the store ${join(home, 'store.db')}: ${messageOf(cause)}. ${CURE}`;
  return new QgateError('STORE_FAIL', message, { cause });
}

/** A store for one process. It keeps only its latest decisions, so that a service does not grow. */
export function openMemoryDatabase(): Database {
  const database = new (loadSqlite().DatabaseSync)(':memory:');
  database.exec('pragma temp_store = memory');
  migrate(database);
  database.exec(`create trigger forget_old_decisions after insert on decisions
    begin delete from decisions where seq <= new.seq - ${DECISIONS_KEPT_IN_MEMORY}; end`);
  return database;
}

/** Runs `work` with the write lock held from the start, so that what it reads stays true. */
export function inTransaction<T>(database: Database, work: () => T): T {
  // An asynchronous transaction of this process may be holding the lock already.
  if (database.isTransaction) return work();
  database.exec('begin immediate');
  try {
    const result = work();
    database.exec('commit');
    return result;
  } finally {
    if (database.isTransaction) database.exec('rollback');
  }
}

function migrate(database: Database): void {
  enableWriteAheadLog(database);
  inTransaction(database, () => {
    // Read again under the lock: another process may have been first.
    const version = versionOf(database);
    if (version > SQLITE_MIGRATIONS.length) {
      throw new QgateError(
        'STORE_FAIL',
        `${database.location()} was written by a newer qgate. Upgrade this one.`,
      );
    }
    for (const migration of SQLITE_MIGRATIONS.slice(version)) database.exec(migration);
    database.exec(`pragma user_version = ${SQLITE_MIGRATIONS.length}`);
  });
}

// When two processes change the journal mode at once, SQLite fails one at once instead of making it wait.
function enableWriteAheadLog(database: Database): void {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      database.exec('pragma journal_mode = wal');
      return;
    } catch (error) {
      if (!messageOf(error).includes('locked') || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

function versionOf(database: Database): number {
  return (database.prepare('pragma user_version').get() as { user_version: number }).user_version;
}

const PACKAGE = '@photostructure/sqlite';

/** Loads SQLite at the last moment, by when git is already reading the tree. */
function loadSqlite(): typeof import('@photostructure/sqlite') {
  const load = createRequire(import.meta.url);
  // Asked for by name, a package with `exports` has Node load its ES module resolver, which takes longer than SQLite.
  const file = load.resolve
    .paths(PACKAGE)
    ?.map((folder) => join(folder, PACKAGE, 'dist', 'index.cjs'))
    .find((path) => existsSync(path));
  return load(file ?? PACKAGE);
}

export function sqliteConnection(database: Database): Connection {
  let builder: Promise<QueryBuilder> | undefined;
  return {
    builder() {
      builder ??= import('./query-builder.ts').then(({ sqliteBuilder }) => sqliteBuilder(database));
      return builder;
    },
    async exclusively(work) {
      const db = await this.builder();
      const isFile = database.location() !== null;
      // Waiting for SQLite's lock stops the whole process, so no other work of it may run while we hold the lock.
      // Queries settle without a turn of the event loop: begun in a turn of its own, the transaction ends in it.
      if (isFile) await new Promise((resolve) => setImmediate(resolve));
      return db.transaction().execute(work);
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
