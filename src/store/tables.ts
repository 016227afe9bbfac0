import type { Generated } from 'kysely';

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
    score: number | null;
    body: string;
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
    body: string;
  };
}
