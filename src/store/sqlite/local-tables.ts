import type { Ruling } from '../../decision/decide.ts';
import { DAY_MS } from '../../util/time.ts';
import { type Database, inTransaction } from './open-database.ts';

type Statement = ReturnType<Database['prepare']>;

const statementsOf = new WeakMap<Database, Map<string, Statement>>();

/** A stop runs the same few statements dozens of times, and parsing one takes longer than running it. */
function prepared(database: Database, query: string): Statement {
  const statements = statementsOf.get(database) ?? new Map<string, Statement>();
  statementsOf.set(database, statements);
  const statement = statements.get(query) ?? database.prepare(query);
  statements.set(query, statement);
  return statement;
}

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
    const row = prepared(this.#database, query).get(this.#kind, key, Date.now()) as
      | { value: string }
      | undefined;
    return row && (JSON.parse(row.value) as Value);
  }

  has(key: string): boolean {
    const query =
      'select 1 from local_records where kind = ? and key = ? and (expires_at_ms > ? or expires_at_ms is null)';
    return prepared(this.#database, query).get(this.#kind, key, Date.now()) !== undefined;
  }

  /** The records in which a field is set, and is not false or 0, by key. */
  where(field: keyof Value & string): Map<string, Value> {
    const query =
      'select key, value from local_records where kind = ? and json_extract(value, ?) <> 0 and (expires_at_ms > ? or expires_at_ms is null)';
    const rows = prepared(this.#database, query).all(this.#kind, `$.${field}`, Date.now()) as {
      key: string;
      value: string;
    }[];
    return new Map(rows.map(({ key, value }) => [key, JSON.parse(value) as Value]));
  }

  /** The keys of the newest records in which one of some fields holds this text, in any case. */
  search(fields: readonly (keyof Value & string)[], text: string, limit: number): string[] {
    const query =
      'select key, value from local_records where kind = ? and (expires_at_ms > ? or expires_at_ms is null) order by rowid desc';
    const wanted = text.toLowerCase();
    const keys: string[] = [];
    for (const row of this.#database.prepare(query).iterate(this.#kind, Date.now())) {
      const { key, value } = row as { key: string; value: string };
      const record = JSON.parse(value) as Value;
      if (fields.some((field) => `${record[field] ?? ''}`.toLowerCase().includes(wanted))) keys.push(key);
      if (keys.length === limit) break;
    }
    return keys;
  }

  set(key: string, value: Value): void {
    const now = Date.now();
    const expiresAtMs = this.#lifetimeMs === null ? null : now + this.#lifetimeMs;
    prepared(this.#database, 'delete from local_records where expires_at_ms < ?').run(now);
    prepared(this.#database, 'insert or replace into local_records values (?, ?, ?, ?)').run(
      this.#kind,
      key,
      JSON.stringify(value),
      expiresAtMs,
    );
  }

  /** Reads and writes in one transaction, so that no change by a parallel process is lost. */
  update(key: string, change: (value: Value | undefined) => Value): Value {
    return inTransaction(this.#database, () => {
      const value = change(this.get(key));
      this.set(key, value);
      return value;
    });
  }

  delete(key: string): void {
    prepared(this.#database, 'delete from local_records where kind = ? and key = ?').run(this.#kind, key);
  }

  /** Deletes the records whose key stands in no record of these other kinds. */
  keepOnlyMentionedIn(kinds: readonly string[]): void {
    const query = `delete from local_records as own where kind = ? and not exists (
      select 1 from local_records where kind in (select value from json_each(?)) and instr(value, own.key))`;
    prepared(this.#database, query).run(this.#kind, JSON.stringify(kinds));
  }
}

/** A key cannot cover everything, such as the version of a compiler, so no result is trusted for long. */
const LIFETIME_MS = DAY_MS;

/**
 * The cache: for each gate on this machine, the key of its last run, if that was green. An older one is
 * of no use, since a later run may have replaced the ignored files that it built for the next gate.
 */
export class GreenResults {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  has(gate: string, key: string): boolean {
    const now = Date.now();
    const query = 'select 1 from green_results where gate = ? and key = ? and passed_at_ms between ? and ?';
    return prepared(this.#database, query).get(gate, key, now - LIFETIME_MS, now) !== undefined;
  }

  forget(gate: string): void {
    const query = 'delete from green_results where gate = ? or passed_at_ms < ?';
    prepared(this.#database, query).run(gate, Date.now() - LIFETIME_MS);
  }

  remember(gate: string, key: string): void {
    prepared(this.#database, 'insert or replace into green_results values (?, ?, ?)').run(
      gate,
      key,
      Date.now(),
    );
  }
}

/** How many times in a row each session has been blocked. */
export class BlockCounts {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Decides and updates the session's count in one transaction, so that parallel processes see each other's blocks. */
  rule(session: string, decide: (consecutiveBlocks: number) => Ruling): Ruling {
    return inTransaction(this.#database, () => {
      const row = prepared(this.#database, 'select blocks from block_counts where session = ?').get(session);
      const blocks = (row as { blocks: number } | undefined)?.blocks ?? 0;
      const ruling = decide(blocks);
      if (ruling.outcome === 'block') {
        prepared(this.#database, 'insert or replace into block_counts values (?, ?)').run(
          session,
          blocks + 1,
        );
      } else if (['released', 'pass', 'suggest'].includes(ruling.outcome)) {
        this.clear(session);
      }
      return ruling;
    });
  }

  clear(session: string): void {
    prepared(this.#database, 'delete from block_counts where session = ?').run(session);
  }
}
