import type { Approval, ApprovalStatus, ApprovalSummary } from '../decision/approval.ts';
import type { Connection, QueryBuilder } from './tables.ts';

export const OPEN: readonly ApprovalStatus[] = ['pending', 'consented'];

interface ApprovalFilter {
  statuses?: readonly ApprovalStatus[];
  session?: string;
  idPrefix?: string;
  ids?: readonly string[];
  sinceMs?: number;
  limit?: number;
}

/** What is known of a request as it moves on. */
type Ending = Pick<Approval, 'commit' | 'appliedBy'>;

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
      await update(db, { ...pending, status: 'replaced', issues: [], text: null, files: undefined });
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
    return rows.map(({ body }) => {
      const { files: _files, ...summary } = JSON.parse(body);
      return summary;
    });
  }

  /** Moves a request on, or returns null if it is no longer in one of the statuses `from`. */
  move(
    id: string,
    from: readonly ApprovalStatus[],
    status: ApprovalStatus,
    note?: string,
    ending?: Ending,
  ): Promise<Approval | null> {
    return this.#change(id, from, ({ failure: _failure, files, ...current }) => ({
      ...current,
      ...ending,
      ...(OPEN.includes(status) ? { files } : { text: null }),
      status,
      // A note belongs to its verdict. Applying a change keeps the approval's, and a rejection never takes it over.
      note: note ?? (status === 'rejected' ? null : current.note),
      decidedAt: new Date().toISOString(),
    }));
  }

  /** Notes why a consented change could not be applied. The request stays open. */
  async noteFailure(id: string, failure: Approval['failure']): Promise<void> {
    await this.#change(id, ['consented'], (current) => ({ ...current, failure }));
  }

  #change(id: string, from: readonly ApprovalStatus[], change: (current: Approval) => Approval) {
    return this.#connection.exclusively(async (db) => {
      const [current] = await selectWhole(db, { ids: [id], statuses: from });
      return current ? update(db, change(current)) : null;
    });
  }
}

function select(db: QueryBuilder, { statuses, session, idPrefix, ids, sinceMs, limit }: ApprovalFilter) {
  let query = db.selectFrom('approvals').select('body').orderBy('at_ms', 'desc');
  if (statuses) query = query.where('status', 'in', statuses);
  if (session !== undefined) query = query.where('session', '=', session);
  if (sinceMs !== undefined) query = query.where('at_ms', '>=', sinceMs);
  if (idPrefix !== undefined) query = query.where('id', '>=', idPrefix).where('id', '<', `${idPrefix}~`);
  // PostgreSQL refuses an empty list, and no id is empty.
  if (ids) query = query.where('id', 'in', ['', ...ids]);
  return limit === undefined ? query : query.limit(limit);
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
