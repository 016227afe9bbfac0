import { DAY_MS } from '../util/time.ts';
import type { Connection, QueryBuilder } from './tables.ts';

const CRITIQUES_KEPT_MS = 30 * DAY_MS;

interface ReservationRequest {
  id: string;
  session: string;
  /** Equal for the same question to the same critics. */
  key: string;
  /** The most that the review can cost. */
  usd: number;
  /** When the review will have ended, unless its process died. */
  busyUntilMs: number;
}

interface SpendingLimits {
  maxReviews: number;
  maxUsd: number;
  maxUsdPerDay: number;
}

export type Reservation =
  | { kind: 'reserved' }
  | { kind: 'known'; critique: string }
  | { kind: 'underway' }
  | { kind: 'refused'; limit: keyof SpendingLimits };

/** What critics have cost. A review is charged in full before it starts, so a crash never frees money. */
export class Ledger {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  reserve(
    { id, session, key, usd, busyUntilMs }: ReservationRequest,
    limits: SpendingLimits,
  ): Promise<Reservation> {
    return this.#connection.exclusively(async (db): Promise<Reservation> => {
      const now = Date.now();
      const sameReviews = await db
        .selectFrom('spending')
        .select(['critique', 'busy_until_ms'])
        .where('key', '=', key)
        .execute();
      const critique = sameReviews.find((twin) => twin.critique !== null)?.critique;
      if (critique) return { kind: 'known', critique };
      if (sameReviews.some((twin) => twin.busy_until_ms > now)) return { kind: 'underway' };

      const inSession = await totals(db).where('session', '=', session).executeTakeFirstOrThrow();
      const today = await totals(db)
        .where('at_ms', '>=', now - (now % DAY_MS))
        .executeTakeFirstOrThrow();
      if (inSession.reviews >= limits.maxReviews) return { kind: 'refused', limit: 'maxReviews' };
      if ((inSession.usd ?? 0) + usd > limits.maxUsd) return { kind: 'refused', limit: 'maxUsd' };
      if ((today.usd ?? 0) + usd > limits.maxUsdPerDay) return { kind: 'refused', limit: 'maxUsdPerDay' };

      await db
        .insertInto('spending')
        .values({ id, session, key, usd, at_ms: now, busy_until_ms: busyUntilMs })
        .execute();
      return { kind: 'reserved' };
    });
  }

  /** Replaces a reservation by what was really used, and keeps the critique for the next who asks. */
  settle(id: string, usd: number, critique: string | null): Promise<void> {
    return this.#connection.exclusively(async (db) => {
      await db
        .updateTable('spending')
        .set({ usd, critique, busy_until_ms: 0 })
        .where('id', '=', id)
        .execute();
      await db
        .updateTable('spending')
        .set({ critique: null })
        .where('critique', 'is not', null)
        .where('at_ms', '<', Date.now() - CRITIQUES_KEPT_MS)
        .execute();
    });
  }

  /** For a review that never reached a model. */
  async refund(id: string): Promise<void> {
    await (await this.#connection.builder()).deleteFrom('spending').where('id', '=', id).execute();
  }
}

function totals(db: QueryBuilder) {
  return db
    .selectFrom('spending')
    .select(({ fn }) => [fn.countAll<number>().as('reviews'), fn.sum<number | null>('usd').as('usd')]);
}
