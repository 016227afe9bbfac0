import { DAY_MS } from '../util/time.ts';
import type { Builder } from './connection.ts';
import type { Figure, Mark } from './tally.ts';
import { type Scope, within } from './within.ts';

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
export async function sumTallies(db: Builder, scope: Scope): Promise<Totals> {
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
  db: Builder,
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

async function sumDecisions(db: Builder, scope: Scope): Promise<Totals> {
  const query = db.selectFrom('decisions').select(['at_ms', 'project', 'tally']);
  const totals = new Map<string, Total & { day: number; project: string }>();
  for (const { at_ms, project, tally } of await query.where(within(scope, ['project'])).execute()) {
    const day = Math.floor(at_ms / DAY_MS);
    for (const [figure, name, amount] of JSON.parse(tally) as Mark[]) {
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
