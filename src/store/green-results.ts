import { DAY_MS } from '../util/time.ts';
import type { Database } from './open-database.ts';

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
    return this.#database.prepare(query).get(gate, key, now - LIFETIME_MS, now) !== undefined;
  }

  forget(gate: string): void {
    const query = 'delete from green_results where gate = ? or passed_at_ms < ?';
    this.#database.prepare(query).run(gate, Date.now() - LIFETIME_MS);
  }

  remember(gate: string, key: string): void {
    this.#database
      .prepare('insert or replace into green_results values (?, ?, ?)')
      .run(gate, key, Date.now());
  }
}
