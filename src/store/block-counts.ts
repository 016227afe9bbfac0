import type { Ruling } from '../decision/decide.ts';
import { type Database, inTransaction } from './open-database.ts';

/** How many times in a row each session has been blocked. */
export class BlockCounts {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Rules on a session's work and counts the outcome in one step, so that parallel processes see each other's. */
  rule(session: string, decide: (consecutiveBlocks: number) => Ruling): Ruling {
    return inTransaction(this.#database, () => {
      const row = this.#database.prepare('select blocks from block_counts where session = ?').get(session);
      const blocks = (row as { blocks: number } | undefined)?.blocks ?? 0;
      const ruling = decide(blocks);
      if (ruling.outcome === 'block') {
        this.#database.prepare('insert or replace into block_counts values (?, ?)').run(session, blocks + 1);
      } else if (['released', 'pass', 'suggest'].includes(ruling.outcome)) {
        this.#database.prepare('delete from block_counts where session = ?').run(session);
      }
      return ruling;
    });
  }
}
