import type { Kysely } from 'kysely';
import type { Decision } from '../decision/decision.ts';
import type { SharedTables } from './tables.ts';

export interface DecisionFilter {
  project?: string;
  limit: number;
}

/** Every decision that was made. */
export class DecisionLog {
  readonly #db: Kysely<SharedTables>;

  constructor(db: Kysely<SharedTables>) {
    this.#db = db;
  }

  /** Recording the same decision again changes nothing. */
  async record(decision: Decision): Promise<void> {
    const { id, at, kind, project, session, outcome, score } = decision;
    await this.#db
      .insertInto('decisions')
      .values({
        id,
        at_ms: Date.parse(at),
        kind,
        project,
        session,
        outcome,
        score,
        body: JSON.stringify(decision),
      })
      .onConflict((conflict) => conflict.column('id').doNothing())
      .execute();
  }

  /** Newest first. */
  async list({ project, limit }: DecisionFilter): Promise<Decision[]> {
    let query = this.#db.selectFrom('decisions').select('body');
    if (project !== undefined) query = query.where('project', '=', project);
    const rows = await query.orderBy('at_ms', 'desc').orderBy('seq', 'desc').limit(limit).execute();
    return rows.map(({ body }) => JSON.parse(body) as Decision);
  }

  /** At most two, which is enough to tell that a prefix is ambiguous. */
  async findByPrefix(prefix: string): Promise<Decision[]> {
    const rows = await this.#db
      .selectFrom('decisions')
      .select('body')
      .where('id', '>=', prefix)
      .where('id', '<', `${prefix}~`)
      .limit(2)
      .execute();
    return rows.map(({ body }) => JSON.parse(body) as Decision);
  }
}
