import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import type { SharedTables } from './tables.ts';

/** A stretch of history. */
export interface Scope {
  project?: string;
  session?: string;
  sinceMs?: number;
  /** Exclusive. */
  untilMs?: number;
}

type Facets = Scope & { outcome?: string; kind?: string };

/**
 * The condition for decisions in a scope. Only the columns in `indexed` may lead to an
 * index, and a session outranks them: SQLite, with no statistics, would take the one that matches most columns.
 */
export function within(facets: Facets, indexed: readonly (keyof Facets)[] = []) {
  const { session, sinceMs, untilMs } = facets;
  return (eb: ExpressionBuilder<SharedTables, 'decisions'>) => {
    const terms: Expression<SqlBool>[] = [];
    if (session !== undefined) terms.push(eb('session', '=', session));
    if (sinceMs !== undefined) terms.push(eb('at_ms', '>=', sinceMs));
    if (untilMs !== undefined) terms.push(eb('at_ms', '<', untilMs));
    for (const column of ['project', 'outcome', 'kind'] as const) {
      const value = facets[column];
      if (value === undefined) continue;
      const mayLead = session === undefined && indexed.includes(column);
      terms.push(eb(mayLead ? column : eb(column, '||', ''), '=', value));
    }
    return eb.and(terms);
  };
}
