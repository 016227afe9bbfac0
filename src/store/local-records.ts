import type { Database } from './open-database.ts';

/** Small JSON records of one kind that stay on this machine, by key. */
export class LocalRecords<Value> {
  readonly #database: Database;
  readonly #kind: string;
  readonly #lifetimeMs: number | null;

  /** With a lifetime, a record is dropped that long after it was last written. */
  constructor(database: Database, kind: string, lifetimeMs: number | null) {
    this.#database = database;
    this.#kind = kind;
    this.#lifetimeMs = lifetimeMs;
  }

  get(key: string): Value | undefined {
    const query =
      'select value from local_records where kind = ? and key = ? and (expires_at_ms > ? or expires_at_ms is null)';
    const row = this.#database.prepare(query).get(this.#kind, key, Date.now()) as
      | { value: string }
      | undefined;
    return row && (JSON.parse(row.value) as Value);
  }

  set(key: string, value: Value): void {
    const now = Date.now();
    const expiresAtMs = this.#lifetimeMs === null ? null : now + this.#lifetimeMs;
    this.#database.prepare('delete from local_records where expires_at_ms < ?').run(now);
    this.#database
      .prepare('insert or replace into local_records values (?, ?, ?, ?)')
      .run(this.#kind, key, JSON.stringify(value), expiresAtMs);
  }

  delete(key: string): void {
    this.#database.prepare('delete from local_records where kind = ? and key = ?').run(this.#kind, key);
  }
}
