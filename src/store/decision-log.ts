import type { Decision, Label } from '../decision/decision.ts';
import type { Calendar } from '../util/calendar.ts';
import { countHistory, type HistoryCounts } from './count-history.ts';
import { type DecisionFilter, inScope, type Scope, selectPage } from './select-decisions.ts';
import type { Connection } from './tables.ts';
import { standingOf, tallyOf } from './tally.ts';

/** Every decision that was made. */
export class DecisionLog {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Recording the same decision again changes nothing. */
  async record(decision: Decision): Promise<void> {
    await this.#connection.insertOnce('decisions', toRow(decision));
  }

  /** Records up to 2,000 decisions in one statement, and returns how many were new. */
  async recordAll(decisions: readonly Decision[]): Promise<number> {
    if (decisions.length === 0) return 0;
    const db = await this.#connection.builder();
    const added = await db
      .insertInto('decisions')
      // Always in one order, so that two imports of the same decisions cannot deadlock.
      .values(decisions.map(toRow).sort((a, b) => a.at_ms - b.at_ms || (a.id < b.id ? -1 : 1)))
      .onConflict((conflict) => conflict.doNothing())
      .returning('seq')
      .execute();
    return added.length;
  }

  /** Newest first. */
  async list(filter: DecisionFilter): Promise<Decision[]> {
    return (await selectPage(await this.#connection.builder(), filter)).map(fromRow);
  }

  /** At most two, which is enough to tell that a prefix is ambiguous. */
  async findByPrefix(prefix: string): Promise<Decision[]> {
    const db = await this.#connection.builder();
    const rows = await db
      .selectFrom('decisions')
      .select(['body', 'label'])
      .where('id', '>=', prefix)
      .where('id', '<', `${prefix}~`)
      .limit(2)
      .execute();
    return rows.map(fromRow);
  }

  async label(id: string, label: Label | null): Promise<void> {
    const db = await this.#connection.builder();
    await db.updateTable('decisions').set({ label }).where('id', '=', id).execute();
  }

  async labelled(scope: Scope): Promise<Decision[]> {
    const db = await this.#connection.builder();
    const query = db.selectFrom('decisions').select(['body', 'label']).where('label', 'is not', null);
    return (await query.where(inScope(scope)).execute()).map(fromRow);
  }

  async count(scope: Scope, calendar: Calendar): Promise<HistoryCounts> {
    return countHistory(await this.#connection.builder(), scope, calendar);
  }

  /** The projects, sorted. The query steps from one to the next in the index; `distinct` would read every decision. */
  async projects(): Promise<string[]> {
    const db = await this.#connection.builder();
    const first = db.selectFrom('decisions').select(({ fn }) => fn.min('decisions.project').as('name'));
    const rows = await db
      .withRecursive('projects(name)', (self) =>
        first.unionAll(
          self
            .selectFrom('projects')
            .select(({ ref }) =>
              first.where('project', '>', ref('projects.name').$castTo<string>()).as('name'),
            )
            .where('name', 'is not', null),
        ),
      )
      .selectFrom('projects')
      .select('name')
      .execute();
    return rows.flatMap(({ name }) => name ?? []);
  }
}

function toRow(decision: Decision) {
  const { id, at, kind, project, session, outcome, reviewer, degraded } = decision;
  const standing = standingOf(decision);
  // A check's `failures` repeat its `output`, and would double the size of a red decision.
  const checks = decision.checks.map(({ failures: _failures, ...check }) => check);
  return {
    id,
    at_ms: Date.parse(at),
    kind,
    project,
    session,
    outcome,
    standing,
    sent_back: standing === 'enforced' && outcome === 'block' && session !== id ? session : null,
    critics: degraded ?? (reviewer === 'critics' ? ('answered' as const) : null),
    tally: JSON.stringify(tallyOf(decision)),
    body: JSON.stringify({ ...decision, checks }),
  };
}

function fromRow({ body, label }: { body: string; label: Label | null }): Decision {
  return { ...(JSON.parse(body) as Decision), ...(label && { label }) };
}
