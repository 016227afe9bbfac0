import type { Decision } from '../../src/index.ts';

let made = 0;

/** A passed review, a second later than the one before unless `at` is given. */
export function decision(fields: Partial<Decision> = {}): Decision {
  const id = fields.id ?? `d${String(++made).padStart(11, '0')}`;
  return {
    id,
    at: new Date(Date.UTC(2030, 0, 1) + 1000 * made).toISOString(),
    kind: 'review',
    outcome: 'pass',
    reason: 'every check passed',
    enforced: true,
    score: null,
    class: null,
    taskType: null,
    phase: null,
    session: id,
    reviewer: 'none',
    degraded: null,
    cost: null,
    checks: [],
    issues: [],
    project: '/shop',
    task: null,
    commit: null,
    attempt: null,
    approval: null,
    notes: [],
    durationMs: 1,
    ...fields,
  };
}
