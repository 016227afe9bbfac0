import { APPROVAL_STATUSES } from '../decision/approval.ts';
import type { Calendar } from '../util/calendar.ts';
import { inScope, type Scope } from './select-decisions.ts';
import { sumTallies } from './sum-tallies.ts';
import type { QueryBuilder } from './tables.ts';

export type HistoryCounts = Awaited<ReturnType<typeof countHistory>>;

/** The counts behind the statistics. Those that span several decisions each have an index of their own. */
export async function countHistory(db: QueryBuilder, scope: Scope, calendar: Calendar) {
  const [totals, afterBlocks, sessions, labels, requests] = await Promise.all([
    sumTallies(db, scope, calendar),
    countOutcomesAfterBlocks(db, scope),
    countCriticSessions(db, scope),
    countLabels(db, scope),
    countRequests(db, scope),
  ]);
  return { ...totals, afterBlocks, sessions, labels, requests };
}

/** The blocks that sent an agent back, by the outcome that came next. */
function countOutcomesAfterBlocks(db: QueryBuilder, scope: Scope) {
  return db
    .selectFrom('decisions')
    .select((eb) =>
      eb
        .selectFrom('decisions as later')
        .select('later.outcome')
        .whereRef('later.session', '=', 'decisions.sent_back')
        .where('later.standing', '=', 'enforced')
        .where(({ eb, refTuple }) =>
          eb(refTuple('later.at_ms', 'later.seq'), '>', refTuple('decisions.at_ms', 'decisions.seq')),
        )
        .orderBy('later.at_ms')
        .orderBy('later.seq')
        .limit(eb.lit(1))
        .as('next'),
    )
    .select(countOfRows(db))
    .where('sent_back', 'is not', null)
    .where(inScope(scope))
    .groupBy('next')
    .execute();
}

function countCriticSessions(db: QueryBuilder, scope: Scope) {
  const sessions = db
    .selectFrom('decisions')
    .select((eb) => {
      const had = (cause: 'budget' | 'model-error') =>
        eb.fn.max(eb.case().when('critics', '=', cause).then(1).end());
      return [had('budget').as('budget'), had('model-error').as('modelError')];
    })
    .where('critics', 'is not', null)
    .where(inScope(scope))
    // Grouping by the bare column would tempt SQLite to walk every session there has been.
    .groupBy((eb) => eb('session', '||', ''));
  return db
    .selectFrom(sessions.as('sessions'))
    .select(['budget', 'modelError', countOfRows(db)])
    .groupBy(['budget', 'modelError'])
    .execute();
}

function countLabels(db: QueryBuilder, scope: Scope) {
  return db
    .selectFrom('decisions')
    .select(['label', 'standing', 'outcome', countOfRows(db)])
    .where('label', 'is not', null)
    .where(inScope(scope))
    .groupBy(['label', 'standing', 'outcome'])
    .execute();
}

function countRequests(db: QueryBuilder, { project, session, sinceMs, untilMs }: Scope) {
  let query = db.selectFrom('approvals').select(['phase', 'status', countOfRows(db)]);
  // Listing every status lets the query use the index on status and time. With a session, its index is better.
  query =
    session === undefined
      ? query.where('status', 'in', APPROVAL_STATUSES)
      : query.where('session', '=', session);
  if (project !== undefined) query = query.where('project', '=', project);
  if (sinceMs !== undefined) query = query.where('at_ms', '>=', sinceMs);
  if (untilMs !== undefined) query = query.where('at_ms', '<', untilMs);
  return query.groupBy(['phase', 'status']).execute();
}

function countOfRows(db: QueryBuilder) {
  return db.fn.countAll<number>().as('count');
}
