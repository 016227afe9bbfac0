import { join } from 'node:path';
import { withoutText } from '../audit/audit-file.ts';
import { qgateHome } from '../config/home.ts';
import type { Ruling } from '../decision/decide.ts';
import type { Check, Decision } from '../decision/decision.ts';
import { messageOf } from '../errors.ts';
import { type Job, projectPath } from './job.ts';

type Recorder = Pick<Job, 'id' | 'startedAtMs' | 'project' | 'store'> & Partial<Pick<Job, 'config'>>;

export type DecisionDraft = Ruling & Pick<Decision, 'kind' | 'enforced'> & Partial<Decision>;

/** Completes a decision and writes it to the audit file and the store. The work is done by now, so a failure only earns a note. */
export async function recordDecision(
  job: Recorder,
  draft: DecisionDraft,
  texts?: { prompt: string; answer: string },
): Promise<Decision> {
  const { kind, outcome, reason, enforced, ...details } = draft;
  const skipped = (details.checks ?? []).filter(({ status }) => status === 'skip').map(({ name }) => name);
  const decision: Decision = {
    id: job.id,
    at: new Date().toISOString(),
    kind,
    outcome,
    reason:
      outcome === 'pass' && skipped.length > 0
        ? `${reason}, apart from ${skipped.join(', ')}, skipped`
        : reason,
    enforced,
    score: meanScore(details.checks ?? []),
    class: null,
    taskType: null,
    phase: null,
    session: job.id,
    reviewer: 'none',
    degraded: null,
    cost: null,
    checks: [],
    issues: [],
    project: projectPath(job.project),
    task: null,
    commit: null,
    attempt: null,
    approval: null,
    notes: [],
    durationMs: Date.now() - job.startedAtMs,
    ...details,
  };
  const entry = job.config?.audit?.includeText ? { ...decision, ...texts } : withoutText(decision);
  const unaudited = await failureOf(async () => job.store.audit(entry));
  const unstored = await failureOf(() => job.store.decisions.record(decision));
  const cure = unaudited
    ? ''
    : ` It is in the audit file: add it later with \`qgate log --import ${join(qgateHome(), 'audit_wal.jsonl')}\`.`;
  const notes = [
    ...(unaudited ? [`This decision did not reach the audit file: ${unaudited}.`] : []),
    ...(unstored ? [`This decision did not reach the store: ${unstored}.${cure}`] : []),
  ];
  return { ...decision, notes: [...decision.notes, ...notes] };
}

function failureOf(write: () => Promise<void>): Promise<string | null> {
  return write().then(
    () => null,
    (error) => messageOf(error).replace(/\.$/, ''),
  );
}

function meanScore(checks: readonly Check[]): number | null {
  const scores = checks.flatMap(({ score }) => score ?? []);
  if (scores.length === 0) return null;
  return Math.round((100 * scores.reduce((sum, score) => sum + score)) / scores.length);
}
