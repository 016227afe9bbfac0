import type { Calendar } from '../util/calendar.ts';
import { DAY_MS } from '../util/time.ts';
import { inScope, type Scope } from './select-decisions.ts';
import type { QueryBuilder } from './tables.ts';
import type { Figure, TallyMark } from './tally.ts';

const GATE_FIGURES: readonly Figure[] = ['green-gate', 'red-gate', 'flaky-gate'];

/** SQLite joins at most 500 selects into one. */
const STRETCHES_A_QUERY = 100;

/** Some marks, added up. Several totals may have the same figure and name. */
export interface Total {
  figure: Figure;
  name: string;
  count: number;
  amount: number;
}

type DayTotal = Total & { day: number };

interface Totals {
  byDay: DayTotal[];
  /** A gate's name means something only in its project, which is '' if there is none. */
  byGate: (Total & { project: string })[];
}

/** Adds up the tallies in a scope: whole UTC days from `daily_totals`, and the hours at either end one by one. */
export async function sumTallies(db: QueryBuilder, scope: Scope, calendar: Calendar): Promise<Totals> {
  const { project, sinceMs, untilMs, session } = scope;
  const firstDay = Math.ceil((sinceMs ?? -Infinity) / DAY_MS);
  const endDay = Math.floor((untilMs ?? Infinity) / DAY_MS);
  if (session !== undefined || firstDay >= endDay) return sumDecisions(db, [scope], calendar);

  const whole = await sumUtcDays(db, project, firstDay, endDay);
  const ends = await sumDecisions(
    db,
    [
      ...(sinceMs === undefined ? [] : [{ ...scope, untilMs: firstDay * DAY_MS }]),
      ...(untilMs === undefined ? [] : [{ ...scope, sinceMs: endDay * DAY_MS }]),
    ],
    calendar,
  );
  return {
    byDay: [...(await toLocalDays(db, project, whole.byDay, calendar)), ...ends.byDay],
    byGate: [...whole.byGate, ...ends.byGate],
  };
}

async function sumUtcDays(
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

/**
 * Gives each UTC day's totals to the local day that holds its noon, and then moves the decisions
 * of its other hours to their own day. So only the hours between the two midnights are read.
 */
async function toLocalDays(
  db: QueryBuilder,
  project: string | undefined,
  utcTotals: DayTotal[],
  calendar: Calendar,
): Promise<DayTotal[]> {
  const mainDayOf = (utcDay: number) => calendar.dayOf((utcDay + 0.5) * DAY_MS);
  const otherHours = [...new Set(utcTotals.map(({ day }) => day))]
    .flatMap((utcDay) => [
      { project, sinceMs: utcDay * DAY_MS, untilMs: calendar.startOf(mainDayOf(utcDay)) },
      { project, sinceMs: calendar.startOf(mainDayOf(utcDay) + 1), untilMs: (utcDay + 1) * DAY_MS },
    ])
    .filter(({ sinceMs, untilMs }) => sinceMs < untilMs);

  const sums = new Sums<number>();
  for (const { day, figure, name, amount, count } of utcTotals)
    sums.add(mainDayOf(day), [figure, name, amount], count);
  await readTallies(db, otherHours, (atMs, _project, marks) => {
    const [from, to] = [mainDayOf(Math.floor(atMs / DAY_MS)), calendar.dayOf(atMs)];
    for (const [figure, name, amount] of marks) {
      if (GATE_FIGURES.includes(figure)) continue;
      sums.add(from, [figure, name, -amount], -1);
      sums.add(to, [figure, name, amount]);
    }
  });
  return sums.list().map(([day, total]) => ({ ...total, day }));
}

async function sumDecisions(db: QueryBuilder, scopes: Scope[], calendar: Calendar): Promise<Totals> {
  const [days, gates] = [new Sums<number>(), new Sums<string>()];
  await readTallies(db, scopes, (atMs, project, marks) => {
    const day = calendar.dayOf(atMs);
    for (const mark of marks) {
      if (GATE_FIGURES.includes(mark[0])) gates.add(project, mark);
      else days.add(day, mark);
    }
  });
  return {
    byDay: days.list().map(([day, total]) => ({ ...total, day })),
    byGate: gates.list().map(([project, total]) => ({ ...total, project })),
  };
}

async function readTallies(
  db: QueryBuilder,
  scopes: Scope[],
  take: (atMs: number, project: string, marks: TallyMark[]) => void,
): Promise<void> {
  const tallies = db.selectFrom('decisions').select(['at_ms', 'project', 'tally']);
  for (let first = 0; first < scopes.length; first += STRETCHES_A_QUERY) {
    const query = scopes
      .slice(first, first + STRETCHES_A_QUERY)
      .map((scope) => tallies.where(inScope(scope, ['project'])))
      .reduce((all, one) => all.unionAll(one));
    for (const { at_ms, project, tally } of await query.execute())
      take(at_ms, project ?? '', JSON.parse(tally) as TallyMark[]);
  }
}

/** Running totals of marks, kept apart by day or by project. */
class Sums<Group> {
  readonly #groups = new Map<Group, Total[]>();

  add(group: Group, [figure, name, amount]: TallyMark, count = 1): void {
    const totals = this.#groups.get(group) ?? [];
    if (totals.length === 0) this.#groups.set(group, totals);
    const total = totals.find((each) => each.figure === figure && each.name === name);
    if (total) {
      total.count += count;
      total.amount += amount;
    } else totals.push({ figure, name, count, amount });
  }

  list(): [Group, Total][] {
    return [...this.#groups].flatMap(([group, totals]) =>
      totals.filter(({ count }) => count > 0).map((total): [Group, Total] => [group, total]),
    );
  }
}
