import type { Ruling } from '../decision/decide.ts';
import type { Check, Decision } from '../decision/decision.ts';
import { messageOf } from '../errors.ts';
import type { Job } from './job.ts';

type Recorder = Pick<Job, 'id' | 'startedAtMs' | 'project' | 'store'>;

export type DecisionDraft = Ruling & Pick<Decision, 'kind' | 'enforced'> & Partial<Decision>;

/** Completes a decision and stores it. The work is done by now, so a store that fails only earns a note. */
export async function recordDecision(job: Recorder, draft: DecisionDraft): Promise<Decision> {
  const { kind, outcome, reason, enforced, ...details } = draft;
  const decision: Decision = {
    id: job.id,
    at: new Date().toISOString(),
    kind,
    outcome,
    reason,
    enforced,
    score: meanScore(details.checks ?? []),
    class: null,
    taskType: null,
    phase: null,
    session: job.id,
    reviewer: 'none',
    degraded: null,
    checks: [],
    issues: [],
    project: job.project.root ?? job.project.folder,
    task: null,
    commit: null,
    attempt: null,
    notes: [],
    durationMs: Date.now() - job.startedAtMs,
    ...details,
  };
  try {
    await job.store.decisions.record(decision);
    return decision;
  } catch (error) {
    return {
      ...decision,
      notes: [...decision.notes, `This decision was not recorded: ${messageOf(error)}.`],
    };
  }
}

function meanScore(checks: readonly Check[]): number | null {
  const scores = checks.flatMap(({ score }) => score ?? []);
  if (scores.length === 0) return null;
  return Math.round((100 * scores.reduce((sum, score) => sum + score)) / scores.length);
}
