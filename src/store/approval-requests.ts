import type { Approval, ApprovalStatus, ApprovalSummary } from '../decision/approval.ts';
import type { Connection, QueryBuilder } from './tables.ts';

export const OPEN: readonly ApprovalStatus[] = ['pending', 'consented'];

interface ApprovalFilter {
  statuses?: readonly ApprovalStatus[];
  session?: string;
  idPrefix?: string;
  sinceMs?: number;
}

/** The questions that wait for a person, and their answers. */
export class ApprovalRequests {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /**
   * Files a request, and returns it. If its session and phase have one pending, `supersede` says what takes
   * the place of that one, or returns it to let it stand.
   */
  ask(request: Approval, supersede: (pending: Approval) => Approval): Promise<Approval> {
    const { session, phase } = request;
    return this.#connection.exclusively(async (db) => {
      const pending = (await selectWhole(db, { session, statuses: ['pending'] })).find(
        (each) => each.phase === phase,
      );
      if (!pending) return insert(db, request);
      const successor = supersede(pending);
      if (successor === pending) return pending;
      await update(db, { ...pending, status: 'replaced', issues: [], text: null });
      return insert(db, successor);
    });
  }

  /** Newest first. */
  async list(filter: ApprovalFilter): Promise<Approval[]> {
    return selectWhole(await this.#connection.builder(), filter);
  }

  /** As `list`, without reading up to a megabyte of text for each. */
  async summaries(filter: ApprovalFilter): Promise<ApprovalSummary[]> {
    const rows = await select(await this.#connection.builder(), filter).execute();
    return rows.map(({ body }) => JSON.parse(body));
  }

  /** Moves a request on, or returns null if it is no longer in one of the statuses `from`. */
  move(
    id: string,
    from: readonly ApprovalStatus[],
    status: ApprovalStatus,
    note?: string,
  ): Promise<Approval | null> {
    return this.#connection.exclusively(async (db) => {
      const current = (await selectWhole(db, { idPrefix: id, statuses: from })).find(
        (each) => each.id === id,
      );
      if (!current) return null;
      return update(db, {
        ...current,
        status,
        text: OPEN.includes(status) ? current.text : null,
        note: note ?? current.note,
        decidedAt: new Date().toISOString(),
      });
    });
  }
}

function select(db: QueryBuilder, { statuses, session, idPrefix, sinceMs }: ApprovalFilter) {
  let query = db.selectFrom('approvals').select('body').orderBy('at_ms', 'desc');
  if (statuses) query = query.where('status', 'in', statuses);
  if (session !== undefined) query = query.where('session', '=', session);
  if (sinceMs !== undefined) query = query.where('at_ms', '>=', sinceMs);
  if (idPrefix !== undefined) query = query.where('id', '>=', idPrefix).where('id', '<', `${idPrefix}~`);
  return query;
}

async function selectWhole(db: QueryBuilder, filter: ApprovalFilter): Promise<Approval[]> {
  const rows = await select(db, filter).select('work').execute();
  return rows.map(({ body, work }) => ({ ...JSON.parse(body), text: JSON.parse(work) }));
}

async function insert(db: QueryBuilder, approval: Approval): Promise<Approval> {
  const { id, at, project, session, phase } = approval;
  await db
    .insertInto('approvals')
    .values({ id, at_ms: Date.parse(at), project, session, phase, ...changingColumns(approval) })
    .execute();
  return approval;
}

async function update(db: QueryBuilder, approval: Approval): Promise<Approval> {
  await db.updateTable('approvals').set(changingColumns(approval)).where('id', '=', approval.id).execute();
  return approval;
}

function changingColumns({ text, ...summary }: Approval) {
  return { status: summary.status, body: JSON.stringify(summary), work: JSON.stringify(text) };
}
