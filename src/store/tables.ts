import type { Generated, Kysely } from 'kysely';
import type { Label } from '../decision/decision.ts';
import type { DecisionStanding, Figure } from './tally.ts';

export type QueryBuilder = Kysely<SharedTables>;

/** The database that holds the tables which machines may share. */
export interface Connection {
  /** Loaded on first use: it would add a fifth to the time of a cached check. */
  builder(): Promise<QueryBuilder>;
  /** Runs a transaction while no other runs, in any process. `work` must wait for nothing but its queries. */
  exclusively<T>(work: (db: QueryBuilder) => Promise<T>): Promise<T>;
  /** Adds a row unless its key is taken. This is all that a check needs, so it goes without the builder. */
  insertOnce(table: keyof SharedTables, row: Record<string, string | number | null>): Promise<void>;
  close(): Promise<void>;
}

/** The tables that machines may share. */
export interface SharedTables {
  /** `body` is the whole decision as JSON; the other columns repeat what is searched by. */
  decisions: {
    seq: Generated<number>;
    id: string;
    at_ms: number;
    kind: string;
    project: string | null;
    session: string;
    outcome: string;
    standing: DecisionStanding;
    /** The session, if this is an enforced block that a later decision of that session can follow. */
    sent_back: string | null;
    /** How the call for critics ended, if there was one. */
    critics: 'answered' | 'budget' | 'model-error' | null;
    label: Label | null;
    /** The JSON of `tallyOf`. */
    tally: string;
    body: string;
  };
  /** The tallies of each UTC day. A trigger adds to it, so it counts exactly the decisions that were inserted. */
  daily_totals: {
    day: number;
    project: string;
    figure: Figure;
    name: string;
    marks: number;
    amount: number;
  };
  /** One row for each review by critics. */
  spending: {
    id: string;
    at_ms: number;
    session: string;
    usd: number;
    key: string;
    busy_until_ms: number;
    critique: string | null;
  };
  approvals: {
    id: string;
    at_ms: number;
    status: string;
    project: string | null;
    session: string;
    phase: string | null;
    /** The JSON of all but its text. */
    body: string;
    /** Its text, as JSON, since PostgreSQL cannot hold a NUL. */
    work: string;
  };
}
