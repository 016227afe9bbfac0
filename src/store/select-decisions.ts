import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { DECISION_KINDS, type DecisionKind, OUTCOMES, type Outcome } from '../decision/decision.ts';
import type { QueryBuilder, SharedTables } from './tables.ts';

/** Which decisions to list or count. */
export interface Scope {
  project?: string;
  session?: string;
  sinceMs?: number;
  /** Exclusive. */
  untilMs?: number;
}

type DecisionCondition = Scope & { outcome?: string; kind?: string };

/**
 * The condition for decisions in a scope. Only the columns in `indexed` may lead to an
 * index, and a session outranks them: SQLite, with no statistics, would take the one that matches most columns.
 */
export function inScope(condition: DecisionCondition, indexed: readonly (keyof DecisionCondition)[] = []) {
  const { session, sinceMs, untilMs } = condition;
  return (eb: ExpressionBuilder<SharedTables, 'decisions'>) => {
    const terms: Expression<SqlBool>[] = [];
    if (session !== undefined) terms.push(eb('session', '=', session));
    if (sinceMs !== undefined) terms.push(eb('at_ms', '>=', sinceMs));
    if (untilMs !== undefined) terms.push(eb('at_ms', '<', untilMs));
    for (const column of ['project', 'outcome', 'kind'] as const) {
      const value = condition[column];
      if (value === undefined) continue;
      const mayLead = session === undefined && indexed.includes(column);
      terms.push(eb(mayLead ? column : eb(column, '||', ''), '=', value));
    }
    return eb.and(terms);
  };
}

export interface DecisionFilter extends Scope {
  outcome?: Outcome;
  kind?: DecisionKind;
  /** Literal text, in any case, that one of `SEARCHED_FIELDS` holds. */
  search?: string;
  /** The ids of decisions that match the search by a text which is kept elsewhere. */
  alsoFound?: readonly string[];
  /** The id of the last decision on the page before. Nothing comes before an unknown one. */
  before?: string;
  limit: number;
}

/** A page of the log, newest first. Unless it searches, it reads a few pages' worth of index, however rare the decisions asked for. */
export async function selectPage(
  db: QueryBuilder,
  { before, limit, search, alsoFound = [], ...filter }: DecisionFilter,
) {
  const last =
    before === undefined
      ? null
      : await db.selectFrom('decisions').select(['at_ms', 'seq']).where('id', '=', before).executeTakeFirst();
  if (last === undefined) return [];
  // Given two upper bounds, SQLite may start from the later.
  const untilMs = last ? Math.min(last.at_ms + 1, filter.untilMs ?? Infinity) : filter.untilMs;

  const newest = ranges({ ...filter, untilMs })
    .map((range) =>
      db
        .selectFrom('decisions')
        .select(['at_ms', 'seq'])
        .where(inScope(range, ['project', 'outcome', 'kind']))
        .where((eb) => (last ? eb('at_ms', '<', last.at_ms).or('seq', '<', last.seq) : eb.lit(true)))
        .where((eb) => {
          if (!search) return eb.lit(true);
          const holdsText = eb(eb.fn('regexp_match', ['body', eb.val(patternFor(search))]), 'is not', null);
          return alsoFound.length > 0 ? eb('id', 'in', alsoFound).or(holdsText) : holdsText;
        })
        .orderBy('at_ms', 'desc')
        .orderBy('seq', 'desc')
        .limit(limit),
    )
    .map((range) => db.selectFrom(range.as('newest')).selectAll())
    .reduce((all, range) => all.unionAll(range));
  const page = newest.orderBy('at_ms', 'desc').orderBy('seq', 'desc').limit(limit);
  return db
    .selectFrom(page.as('page'))
    .innerJoin('decisions', 'decisions.seq', 'page.seq')
    .select(['body', 'label'])
    .orderBy('page.at_ms', 'desc')
    .orderBy('page.seq', 'desc')
    .execute();
}

/** At any depth, so a check's reason and an issue's message and file are among them. */
const SEARCHED_FIELDS = [
  'id',
  'session',
  'task',
  'prompt',
  'answer',
  'reason',
  'message',
  'file',
  'branch',
  'commit',
];

/**
 * A regular expression that finds text inside those fields of a decision's JSON, and that JavaScript and PostgreSQL
 * read alike. PostgreSQL cannot parse JSON that holds a NUL, and its idea of case depends on the server's locale.
 */
function patternFor(text: string): string {
  const literal = (form: string) =>
    JSON.stringify(form)
      .slice(1, -1)
      .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const characters = [...text].map((character) => {
    const forms = new Set([character, character.toLowerCase(), character.toUpperCase()]);
    return `(?:${[...forms].map(literal).join('|')})`;
  });
  return String.raw`"(?:${SEARCHED_FIELDS.join('|')})":"(?:[^"\\]|\\[^u]|\\u....)*?${characters.join('')}`;
}

/** Outcome and kind share an index, so a filter on only one becomes a range for each value of the other. */
function ranges(filter: Omit<DecisionFilter, 'limit'>): (typeof filter)[] {
  if (filter.session !== undefined) return [filter];
  if (filter.outcome && !filter.kind) return DECISION_KINDS.map((kind) => ({ ...filter, kind }));
  if (filter.kind && !filter.outcome) return OUTCOMES.map((outcome) => ({ ...filter, outcome }));
  return [filter];
}
