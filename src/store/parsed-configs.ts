import type { Database } from './open-database.ts';

/** Each project's configuration as JSON, under a key that says what it was parsed from. */
export class ParsedConfigs {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get(folder: string, key: string): string | undefined {
    const query = 'select config from parsed_configs where folder = ? and key = ?';
    return (this.#database.prepare(query).get(folder, key) as { config: string } | undefined)?.config;
  }

  set(folder: string, key: string, config: string): void {
    this.#database.prepare('insert or replace into parsed_configs values (?, ?, ?)').run(folder, key, config);
  }
}
