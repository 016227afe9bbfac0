import { type Expression, expressionBuilder, type SqlBool, sql } from 'kysely';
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
 * The condition for rows of `decisions` or `approvals`. Only the columns in `indexed` may lead to an
 * index, and a session outranks them: SQLite, with no statistics, would take the one that matches most columns.
 */
export function within(facets: Facets, indexed: readonly (keyof Facets)[] = []): Expression<SqlBool> {
  const { session, sinceMs, untilMs } = facets;
  const terms: Expression<SqlBool>[] = [];
  if (session !== undefined) terms.push(sql`session = ${session}`);
  if (sinceMs !== undefined) terms.push(sql`at_ms >= ${sinceMs}`);
  if (untilMs !== undefined) terms.push(sql`at_ms < ${untilMs}`);
  for (const column of ['project', 'outcome', 'kind'] as const) {
    if (facets[column] === undefined) continue;
    const mayLead = session === undefined && indexed.includes(column);
    const value = mayLead ? sql.ref(column) : sql`${sql.ref(column)} || ''`;
    terms.push(sql`${value} = ${facets[column]}`);
  }
  return expressionBuilder<SharedTables>().and(terms);
}
