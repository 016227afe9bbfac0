import type { Decision, Outcome } from '../decision/decision.ts';
import type { Connection } from './connection.ts';

export interface DecisionFilter {
  project?: string;
  session?: string;
  outcome?: Outcome;
  sinceMs?: number;
  /** Exclusive. */
  untilMs?: number;
  limit: number;
}

/** Every decision that was made. */
export class DecisionLog {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Recording the same decision again changes nothing. */
  async record(decision: Decision): Promise<void> {
    const { id, at, kind, project, session, outcome, score } = decision;
    const columns = { id, at_ms: Date.parse(at), kind, project, session, outcome, score };
    await this.#connection.insertOnce('decisions', { ...columns, body: JSON.stringify(decision) });
  }

  /** Newest first. */
  async list({ project, session, outcome, sinceMs, untilMs, limit }: DecisionFilter): Promise<Decision[]> {
    const db = await this.#connection.builder();
    let query = db.selectFrom('decisions').select('body');
    if (project !== undefined) query = query.where('project', '=', project);
    if (session !== undefined) query = query.where('session', '=', session);
    if (outcome !== undefined) query = query.where('outcome', '=', outcome);
    if (sinceMs !== undefined) query = query.where('at_ms', '>=', sinceMs);
    if (untilMs !== undefined) query = query.where('at_ms', '<', untilMs);
    const rows = await query.orderBy('at_ms', 'desc').orderBy('seq', 'desc').limit(limit).execute();
    return rows.map(({ body }) => JSON.parse(body) as Decision);
  }

  /** At most two, which is enough to tell that a prefix is ambiguous. */
  async findByPrefix(prefix: string): Promise<Decision[]> {
    const db = await this.#connection.builder();
    const rows = await db
      .selectFrom('decisions')
      .select('body')
      .where('id', '>=', prefix)
      .where('id', '<', `${prefix}~`)
      .limit(2)
      .execute();
    return rows.map(({ body }) => JSON.parse(body) as Decision);
  }
}
