import { sql } from 'kysely';
import type { ApprovalStatus } from '../decision/approval.ts';
import type { Builder } from './connection.ts';
import { sumTallies } from './sum-tallies.ts';
import { type Scope, within } from './within.ts';

const STATUSES: readonly ApprovalStatus[] = ['pending', 'consented', 'approved', 'rejected'];
const COUNT = sql<number>`count(*)`.as('count');

export type HistoryCounts = Awaited<ReturnType<typeof countHistory>>;

/** The counts behind the statistics. What no single decision can tell is read from an index made for it. */
export async function countHistory(db: Builder, scope: Scope) {
  const [totals, sequels, sessions, labels, requests] = await Promise.all([
    sumTallies(db, scope),
    countSequels(db, scope),
    countCriticSessions(db, scope),
    countLabels(db, scope),
    countRequests(db, scope),
  ]);
  return { ...totals, sequels, sessions, labels, requests };
}

/** The blocks within sessions, by the outcome that came next. Constants are literal, to match a partial index. */
function countSequels(db: Builder, scope: Scope) {
  const next = sql<string | null>`(
    select later.outcome from decisions as later
    where later.session = decisions.session and later.standing = 'enforced' and later.at_ms >= decisions.at_ms
      and (later.at_ms > decisions.at_ms or later.seq > decisions.seq)
    order by later.at_ms, later.seq limit 1)`;
  return db
    .selectFrom('decisions')
    .select([next.as('next'), COUNT])
    .where(sql<boolean>`outcome || '' = 'block' and standing = 'enforced' and session <> id`)
    .where(within(scope))
    .groupBy('next')
    .execute();
}

function countCriticSessions(db: Builder, scope: Scope) {
  const had = (cause: string) => sql<number>`max(case when critics = ${cause} then 1 else 0 end)`;
  const sessions = db
    .selectFrom('decisions')
    .select([had('budget').as('budget'), had('model-error').as('modelError')])
    .where('critics', 'is not', null)
    .where(within(scope))
    // Grouping by the bare column would tempt SQLite to walk every session there has been.
    .groupBy(sql`session || ''`);
  return db
    .selectFrom(sessions.as('sessions'))
    .select(['budget', 'modelError', COUNT])
    .groupBy(['budget', 'modelError'])
    .execute();
}

function countLabels(db: Builder, scope: Scope) {
  return db
    .selectFrom('decisions')
    .select(['label', 'standing', 'outcome', COUNT])
    .where('label', 'is not', null)
    .where(within(scope))
    .groupBy(['label', 'standing', 'outcome'])
    .execute();
}

function countRequests(db: Builder, scope: Scope) {
  return db
    .selectFrom('approvals')
    .select(['phase', 'status', COUNT])
    .where('status', 'in', STATUSES)
    .where(within(scope))
    .groupBy(['phase', 'status'])
    .execute();
}
