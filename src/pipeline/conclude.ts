import { join } from 'node:path';
import { qgateHome } from '../config/home.ts';
import type { Approval } from '../decision/approval.ts';
import {
  DEFAULT_POLICY,
  decide,
  type History,
  isWeakening,
  type Policy,
  type Ruling,
} from '../decision/decide.ts';
import type { Decision, DecisionKind, NoteCause, Texts } from '../decision/decision.ts';
import type { Evidence } from '../decision/evidence.ts';
import { messageOf } from '../errors.ts';
import { isDryRun } from '../process/environment.ts';
import { policyFor } from '../review/review-policy.ts';
import type { Parked } from './approvals.ts';
import { type Job, projectPath } from './job.ts';
import { keptWork, textsToKeep } from './kept-work.ts';

/** What became of the work. */
export interface Applied extends Parked {
  /** False if something came to light that calls for a new ruling, as when git refuses the commit. */
  isFinal: boolean;
  commit?: string;
  attempt?: string;
}

/** Carries out a ruling, as by a commit or a rollback. It is called until its result is final. */
export type Apply = (evidence: Evidence, ruling: Ruling) => Promise<Applied>;

/** What a decision is about, and what is to come of it. */
export interface Conclusion {
  kind: DecisionKind;
  /** Approvals are remembered by session. Without one, the job is a session of its own. */
  session?: string;
  subject?: Partial<Pick<Decision, 'task' | 'class' | 'taskType' | 'phase'>> & {
    prompt?: string;
    answer?: string;
  };
  /** Of a turn or a run. They are kept for a person to read, and have no bearing on the outcome. */
  texts?: Texts;
  /** By default the configuration's mode says. */
  enforced?: boolean;
  /** Given where a block sends an agent back. The session's blocks are then counted, so that its loop ends. */
  history?: History;
  /** A request for this very change, which a person is approving. */
  approved?: Approval;
  apply?: Apply;
}

/** A job whose configuration may be what failed to load. */
type Concluding = Pick<Job, 'id' | 'startedAtMs' | 'project' | 'store'> & Partial<Job>;

/** Gets a ruling on the evidence, applies it, asks a person if it needs one, records the decision, and notifies. */
export async function conclude(job: Concluding, found: Evidence, conclusion: Conclusion): Promise<Decision> {
  const mode = job.config?.mode ?? 'enforce';
  const { session = job.id, enforced = mode === 'enforce', subject, history, apply } = conclusion;

  let applied: Applied = { evidence: found, isFinal: false };
  let { evidence, policy, rule } = await weigh(job, found, conclusion);
  while (apply && !applied.isFinal) {
    applied = await apply(evidence, rule());
    ({ evidence, policy, rule } = await weigh(job, applied.evidence, conclusion));
  }
  const ruling = history && enforced ? job.store.blockCounts.rule(session, rule) : rule();

  const decision = decisionOf(job, { ...applied, evidence }, ruling, { ...conclusion, session, enforced });
  // Work that stays in the tree for another reason, such as a gap, must not take a weakened check along unasked.
  const isLetThrough = !apply && ruling.outcome !== 'block' && needsApproval(evidence, policy);
  const needsPerson =
    enforced && (ruling.outcome === 'approval' || applied.parkedDiff !== undefined || isLetThrough);
  if (needsPerson) {
    const { askForApproval } = await import('./approvals.ts');
    decision.approval = await askForApproval(job.store, decision, applied, subject?.answer);
  }
  const recorded = await record(job, decision, evidence, conclusion);

  const command = job.config?.notify;
  if (!command || !(decision.kind === 'run' || needsPerson) || job.startsNoProgram || isDryRun())
    return recorded;
  const { notify } = await import('./notify.ts');
  return withNotes(recorded, 'notify', await notify(job, command, recorded));
}

/** Whether this evidence already earns a block, so that a costly stage can be spared. It counts and records nothing. */
export async function wouldBlock(
  job: Job,
  evidence: Evidence,
  conclusion: Partial<Conclusion>,
): Promise<boolean> {
  return (await weigh(job, evidence, conclusion)).rule().outcome === 'block';
}

/** Marks the issues that a person has approved, and binds `decide` to the result. */
async function weigh(
  job: Concluding,
  found: Evidence,
  { session, subject, history, approved }: Partial<Conclusion>,
) {
  let { issues } = found;
  if (issues.length > 0 && (session || approved)) {
    const { markApproved } = await import('./approvals.ts');
    issues = await markApproved(job.store, issues, approved ?? { session });
  }
  const evidence = { ...found, issues };
  const own = job.config ? policyFor(job.config, subject?.taskType ?? undefined) : DEFAULT_POLICY;
  const policy = { ...own, integrity: found.integrity ?? own.integrity };
  const rule = (consecutiveBlocks?: number) =>
    decide(evidence, policy, { ...history, consecutiveBlocks, isBeingApproved: approved !== undefined });
  return { evidence, policy, rule };
}

function needsApproval({ issues }: Evidence, { integrity }: Policy): boolean {
  return integrity === 'approval' && issues.some((issue) => isWeakening(issue) && !issue.approved);
}

function decisionOf(
  job: Concluding,
  { evidence, commit, branch, attempt }: Applied,
  { outcome, reason, blockedBy }: Ruling,
  { kind, session, enforced, subject = {}, approved }: Conclusion & Pick<Decision, 'session' | 'enforced'>,
): Decision {
  const { checks, issues, notes, review } = evidence;
  const skipped = checks
    .filter(({ status, cause }) => status === 'skip' && cause !== 'not-needed')
    .map(({ name }) => name);
  const exception =
    outcome === 'pass' && skipped.length > 0 ? `, apart from ${skipped.join(', ')}, which did not run` : '';
  return {
    id: job.id,
    at: new Date().toISOString(),
    kind,
    outcome,
    reason: reason + exception,
    ...(blockedBy && { blockedBy }),
    enforced,
    score: scoreOf(evidence),
    class: subject.class ?? null,
    taskType: subject.taskType ?? null,
    phase: subject.phase ?? null,
    session,
    reviewer: review?.reviewer ?? 'none',
    degraded: review?.degraded ?? null,
    cost: review?.cost ?? null,
    checks,
    issues,
    project: projectPath(job.project),
    task: subject.task ?? null,
    commit: commit ?? null,
    ...(commit && branch && { branch }),
    attempt: attempt ?? null,
    approval: approved?.id ?? null,
    notes: notes.map(({ text }) => text),
    noteCauses: notes.map(({ cause }) => cause),
    durationMs: Date.now() - job.startedAtMs,
  };
}

function scoreOf({ score, review, grade, checks }: Evidence): number | null {
  if (score !== undefined) return score;
  if (review) return grade?.score ?? null;
  const scores = checks.flatMap((check) => check.score ?? []);
  if (scores.length === 0) return null;
  return Math.round((100 * scores.reduce((sum, each) => sum + each)) / scores.length);
}

/** Writes a decision to the audit file and the store. The work is done by now, so a failure only earns a note. */
async function record(
  { config, store }: Concluding,
  decision: Decision,
  { changes }: Evidence,
  { subject: { prompt, answer } = {}, texts: given }: Conclusion,
): Promise<Decision> {
  // This comes with the store, which `check` loads only once git is at work.
  const { withoutText } = await import('../audit/audit-file.ts');
  const texts = textsToKeep(config, given);
  const reviewed = prompt !== undefined && answer !== undefined && { prompt, answer };
  const entry = config?.audit?.includeText
    ? { ...decision, prompt: texts.prompt, answer: texts.answer, ...reviewed }
    : withoutText(decision);
  const unaudited = await failureOf(async () => store.audit(entry));
  // This goes first, so that a page which sees the decision finds its work. Losing it costs only that view.
  if (given || changes.length > 0)
    await failureOf(async () => keptWork(store, config).set(decision.id, { ...texts, changes }));
  const isShared = given && config?.history?.shareText;
  const unstored = await failureOf(() =>
    store.decisions.record(isShared ? { ...decision, texts } : decision),
  );
  const command = `qgate log --import ${join(qgateHome(), 'audit_wal.jsonl')}`;
  const cure = unaudited ? '' : ` It is in the audit file: add it later with \`${command}\`.`;
  const notes = [
    ...(unaudited ? [`This decision did not reach the audit file: ${unaudited}.`] : []),
    ...(unstored ? [`This decision did not reach the store: ${unstored}.${cure}`] : []),
  ];
  return withNotes(decision, 'not-recorded', notes);
}

function withNotes(decision: Decision, cause: NoteCause, notes: readonly string[]): Decision {
  const noteCauses = [...(decision.noteCauses ?? []), ...notes.map(() => cause)];
  return { ...decision, notes: [...decision.notes, ...notes], noteCauses };
}

function failureOf(write: () => Promise<void>): Promise<string | null> {
  return write().then(
    () => null,
    (error) => messageOf(error).replace(/\.$/, ''),
  );
}
