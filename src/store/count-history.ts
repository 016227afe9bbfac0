import { APPROVAL_STATUSES } from '../decision/approval.ts';
import { DAY_MS } from '../util/time.ts';
import { inScope, type Scope } from './select-decisions.ts';
import type { QueryBuilder } from './tables.ts';
import type { Figure, TallyMark } from './tally.ts';

export type HistoryCounts = Awaited<ReturnType<typeof countHistory>>;

/** The counts behind the statistics. Those that span several decisions each have an index of their own. */
export async function countHistory(db: QueryBuilder, scope: Scope) {
  const [totals, afterBlocks, sessions, labels, requests] = await Promise.all([
    sumTallies(db, scope),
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

const GATE_FIGURES: readonly Figure[] = ['green-gate', 'red-gate', 'flaky-gate'];

/** Some marks, added up. Several totals may have the same figure and name. */
export interface Total {
  figure: Figure;
  name: string;
  count: number;
  amount: number;
}

interface Totals {
  /** `day` counts from 1970, in UTC. */
  byDay: (Total & { day: number })[];
  /** A gate's name means something only in its project, which is '' if there is none. */
  byGate: (Total & { project: string })[];
}

/** Adds up the tallies in a scope: whole days from `daily_totals`, and the hours at either end one by one. */
async function sumTallies(db: QueryBuilder, scope: Scope): Promise<Totals> {
  const { sinceMs, untilMs, session } = scope;
  const firstDay = Math.ceil((sinceMs ?? -Infinity) / DAY_MS);
  const endDay = Math.floor((untilMs ?? Infinity) / DAY_MS);
  if (session !== undefined || firstDay >= endDay) return sumDecisions(db, scope);

  const parts = [await sumDays(db, scope.project, firstDay, endDay)];
  if (sinceMs !== undefined) parts.push(await sumDecisions(db, { ...scope, untilMs: firstDay * DAY_MS }));
  if (untilMs !== undefined) parts.push(await sumDecisions(db, { ...scope, sinceMs: endDay * DAY_MS }));
  return { byDay: parts.flatMap(({ byDay }) => byDay), byGate: parts.flatMap(({ byGate }) => byGate) };
}

async function sumDays(
  db: QueryBuilder,
  project: string | undefined,
  firstDay: number,
  endDay: number,
): Promise<Totals> {
  let days = db
    .selectFrom('daily_totals')
    .select(({ fn }) => [
      'figure',
      'name',
      fn.sum<number>('marks').as('count'),
      fn.sum<number>('amount').as('amount'),
    ])
    .groupBy(['figure', 'name']);
  if (Number.isFinite(firstDay)) days = days.where('day', '>=', firstDay);
  if (Number.isFinite(endDay)) days = days.where('day', '<', endDay);
  if (project !== undefined) days = days.where('project', '=', project);
  return {
    byDay: await days.where('figure', 'not in', GATE_FIGURES).select('day').groupBy('day').execute(),
    byGate: await days.where('figure', 'in', GATE_FIGURES).select('project').groupBy('project').execute(),
  };
}

async function sumDecisions(db: QueryBuilder, scope: Scope): Promise<Totals> {
  const query = db.selectFrom('decisions').select(['at_ms', 'project', 'tally']);
  const totals = new Map<string, Total & { day: number; project: string }>();
  for (const { at_ms, project, tally } of await query.where(inScope(scope, ['project'])).execute()) {
    const day = Math.floor(at_ms / DAY_MS);
    for (const [figure, name, amount] of JSON.parse(tally) as TallyMark[]) {
      const key = `${GATE_FIGURES.includes(figure) ? project : day}\0${figure}\0${name}`;
      const total = totals.get(key) ?? { day, project: project ?? '', figure, name, count: 0, amount: 0 };
      total.count++;
      total.amount += amount;
      totals.set(key, total);
    }
  }
  const all = [...totals.values()];
  return {
    byDay: all.filter(({ figure }) => !GATE_FIGURES.includes(figure)),
    byGate: all.filter(({ figure }) => GATE_FIGURES.includes(figure)),
  };
}
