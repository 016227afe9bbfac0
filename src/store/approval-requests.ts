import type { Approval, ApprovalStatus } from '../decision/approval.ts';
import type { Builder, Connection } from './connection.ts';

export const OPEN: readonly ApprovalStatus[] = ['pending', 'consented'];

export interface ApprovalFilter {
  statuses?: readonly ApprovalStatus[];
  project?: string;
  session?: string;
  idPrefix?: string;
}

/** The questions that wait for a person, and their answers. */
export class ApprovalRequests {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Files a request or, if its session and phase have one pending, files what `merge` makes of that. */
  ask(request: Approval, merge: (pending: Approval) => Approval): Promise<Approval> {
    const { id, at, status, project, session, phase } = request;
    return this.#connection.exclusively(async (db) => {
      const pending = (await select(db, { session, statuses: ['pending'] })).find(
        (each) => each.phase === phase,
      );
      if (pending) return update(db, merge(pending));
      const body = JSON.stringify(request);
      await db
        .insertInto('approvals')
        .values({ id, at_ms: Date.parse(at), status, project, session, phase, body })
        .execute();
      return request;
    });
  }

  /** Newest first. */
  async list(filter: ApprovalFilter): Promise<Approval[]> {
    return select(await this.#connection.builder(), filter);
  }

  /** Moves a request on, or returns null if it is no longer in one of the statuses `from`. */
  move(
    id: string,
    from: readonly ApprovalStatus[],
    status: ApprovalStatus,
    note?: string,
  ): Promise<Approval | null> {
    return this.#connection.exclusively(async (db) => {
      const current = (await select(db, { idPrefix: id, statuses: from })).find((each) => each.id === id);
      if (!current) return null;
      const text = OPEN.includes(status) ? current.text : null;
      return update(db, {
        ...current,
        status,
        text,
        note: note ?? current.note,
        decidedAt: new Date().toISOString(),
      });
    });
  }
}

async function select(
  db: Builder,
  { statuses, project, session, idPrefix }: ApprovalFilter,
): Promise<Approval[]> {
  let query = db.selectFrom('approvals').select('body');
  if (statuses) query = query.where('status', 'in', statuses);
  if (project !== undefined) query = query.where('project', '=', project);
  if (session !== undefined) query = query.where('session', '=', session);
  if (idPrefix !== undefined) query = query.where('id', '>=', idPrefix).where('id', '<', `${idPrefix}~`);
  return (await query.orderBy('at_ms', 'desc').execute()).map(({ body }) => JSON.parse(body) as Approval);
}

async function update(db: Builder, approval: Approval): Promise<Approval> {
  const { id, status } = approval;
  await db
    .updateTable('approvals')
    .set({ status, body: JSON.stringify(approval) })
    .where('id', '=', id)
    .execute();
  return approval;
}
