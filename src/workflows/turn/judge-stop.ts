import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { PROJECT_FILE } from '../../config/locate.ts';
import { isWeakening } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { combine, type Evidence, NO_EVIDENCE, notChecked, notesOf } from '../../decision/evidence.ts';
import { readHandOver, withHandOver } from '../../decision/hand-over.ts';
import { ConfigError, QgateError } from '../../errors.ts';
import { hasIgnoredChanged } from '../../gates/cache/project-fingerprint.ts';
import { hasInstalledSince } from '../../gates/missing-dependencies.ts';
import type { ProjectGate } from '../../gates/project-gate.ts';
import { projectKey } from '../../git/project-key.ts';
import { saveSnapshot } from '../../git/save-snapshot.ts';
import { pathsBetween } from '../../git/trees.ts';
import { conclude, wouldBlock } from '../../pipeline/conclude.ts';
import { evaluate } from '../../pipeline/evaluate.ts';
import { type Plan, planFor, selectGates } from '../../pipeline/plan.ts';
import { plainText } from '../../process/plain-text.ts';
import { annotate, noticeFor } from '../../review/annotate.ts';
import { DAY_MS } from '../../util/time.ts';
import { startTreeOf } from '../../workspace/start-tree.ts';
import { trustedCopies } from '../setup/trusted-projects.ts';
import { answerAt } from './answer-at.ts';
import { explainChange, othersOnly } from './explain-change.ts';
import { feedbackFor, headlineOf } from './feedback.ts';
import type { HookReply } from './hook-event.ts';
import { fingerprintOf, type HookJob, type Stop } from './hook-job.ts';
import { findRejected, updateAsked } from './rejections.ts';
import { reviewTurn, withReview } from './review-turn.ts';
import { mayHaveWritten } from './tool-use.ts';
import type { Evaluation, Fingerprints, TurnState } from './turn-state.ts';

/** A gate may write any number of files, and the first of them are enough to recognise its output. */
const MOST_UNTESTED = 200;

const UNDONE: Evidence = { ...NO_EVIDENCE, passReason: 'the change was undone, so no gate ran' };

/** Judges a turn's change, then its answer, and sends the agent back or lets it go. */
export async function judgeStop(job: HookJob, stop: Stop): Promise<HookReply> {
  const { event, turn } = stop;
  const answer = answerAt(stop);
  const about = {
    kind: 'hook',
    session: job.session,
    subject: { ...turn.question, answer },
    texts: { ...turn.asked, answer },
  } as const;
  if (event.type === 'delivered') {
    job.save({ start: stop.fingerprints, isOpen: false });
    await conclude(job, notChecked('the answer was delivered before qgate had judged the turn'), about);
    return {};
  }
  const claim = claimStop(job, stop);
  if (!claim) return {};

  const { lastEvaluation } = turn;
  const isUnedited =
    lastEvaluation !== undefined &&
    isSameState(lastEvaluation.fingerprints, stop.fingerprints) &&
    !hasInstalledSince(lastEvaluation.evidence.checks, stop.changed);
  const evaluation = isUnedited ? lastEvaluation : await evaluateTurn(stop);
  const handOver = readHandOver(answer);
  const own = evaluation.evidence.issues.some(isWeakening)
    ? await (await import('./other-sessions.ts')).withOthersRequests(job, turn, evaluation.evidence)
    : evaluation.evidence;
  const ofChange = withHandOver(own, handOver);

  const canSendBack = job.config.mode === 'enforce' && event.type !== 'deliver';
  const history = { canSendBack: canSendBack && !turn.wasAskedToRestoreChecks };
  const isBlocked = await wouldBlock(job, ofChange, { ...about, history });
  if (event.type === 'verify' && !(isBlocked && canSendBack && !isUnedited)) {
    // There is nothing to send the agent back for. The decision waits for the answer.
    job.save({ ...turn, lastEvaluation: evaluation });
    return {};
  }

  // The answer costs no review if the change alone earns a block, or if a person is to read it anyway.
  let evidence =
    isBlocked || handOver || job.signal?.aborted
      ? ofChange
      : withReview(ofChange, await reviewTurn(job, turn, answer, stop.changed.length > 0));
  if (!claim.isHeld()) return {};
  // This is done only once, so it waits for the stop that ends the turn and speaks to the person.
  if (evidence.unstopped?.[0] && !(await wouldBlock(job, evidence, { ...about, history })))
    evidence = await (await import('./other-sessions.ts')).withUnstoppedWork(stop.changed, evidence);
  if (evidence.checks.length + evidence.gaps.length === 0 && !handOver) {
    closeTurn(job, stop, evaluation);
    return {};
  }

  const hasGivenUp = isUnedited && ofChange.failures.length > 0 && turn.feedbackHeadline !== undefined;
  const decision = await conclude(job, evidence, { ...about, history: { ...history, hasGivenUp } });
  if (canSendBack && decision.outcome === 'block') return sendBack(job, stop, evaluation, decision);
  updateAsked(job, evidence, decision);
  closeTurn(job, stop, evaluation);
  return tellPerson(stop, evidence, decision);
}

/**
 * Two hooks may fire for one stop: one in the project's settings, and one in the person's own. If both counted,
 * one would always block while the other released. So only the last to start records a decision, and one that
 * starts after the other has blocked gets no claim.
 */
function claimStop(job: HookJob, { turn, fingerprints }: Stop): { isHeld(): boolean } | null {
  const { store, session, id, commandLine } = job;
  const { sentBackBy = commandLine, lastEvaluation } = turn;
  if (sentBackBy !== commandLine && isDeepStrictEqual(lastEvaluation?.fingerprints, fingerprints))
    return null;
  const claims = store.records<string>('stop-claim', DAY_MS);
  claims.set(session, id);
  return { isHeld: () => claims.get(session) === id };
}

function isSameState(before: Fingerprints, now: Fingerprints): boolean {
  return !Object.values(now).includes(null) && isDeepStrictEqual(before, now);
}

/** Evaluates the change in each project whose tree has changed. */
async function evaluateTurn({ changed, fingerprints, turn }: Stop): Promise<Evaluation> {
  // A pass on the answer alone must not read as if the gates that ran at an earlier stop had now passed.
  const hadChange = turn.lastEvaluation?.evidence.changes[0] !== undefined;
  const isUndone = hadChange && changed.length === 0 && isSameState(turn.start, fingerprints);
  let evidence = isUndone ? UNDONE : NO_EVIDENCE;
  const after = { ...fingerprints };
  const untested: string[] = [];
  for (const job of changed) {
    const found = await evaluateProject(job, turn);
    evidence = combine(evidence, found);
    for (const { root, tree } of found.changes) {
      const workspace = job.workspaceAt(root);
      untested.push(
        ...pathsBetween(workspace.worktree, tree, await workspace.tree()).slice(0, MOST_UNTESTED),
      );
    }
    // What the gates and their fixes wrote is not a further edit by the agent.
    after[job.project.folder] = await fingerprintOf(job);
  }
  // At the deadline the turn must end, so a red gate is reported but sends no one back.
  if (changed.some(({ signal }) => signal?.aborted))
    evidence = { ...evidence, failures: [], gaps: [...evidence.gaps, ...evidence.failures] };
  return { fingerprints: after, evidence, untested: changed.length > 0 ? untested : turn.untested };
}

/** A hook never commits or rolls back, so it saves the files before an autofix may touch them. */
async function evaluateProject(job: HookJob, turn: TurnState): Promise<Evidence> {
  const { start, manifests, startedAtMs, lastTested } = turn;
  const { project, config } = job;
  const { root, folder } = project;
  if (project.trust === 'untrusted')
    return notChecked(`${join(folder, PROJECT_FILE)} is not trusted`, config.gates);
  const { wanted, skipped } = selectGates(config.gates, true);
  if (wanted.length === 0 && skipped.length > 0) return notChecked('every gate has hook: false', skipped);

  let snapshot: string | undefined;
  const saveThenFix = (top: string) => async (gate: ProjectGate) => {
    snapshot ??= saveSnapshot(top, job.id);
    const { autofixTurn } = await import('../../pipeline/autofix-turn.ts');
    return autofixTurn(job, { workspace, base }, gate, othersOnly(job, turn));
  };
  const plan: Plan = {
    ...planFor(job, wanted),
    covering: { chooseText: (other, textOnBase) => trustedText(job, other, textOnBase) },
    isForHook: true,
    fixers: root !== null && config.mode === 'enforce' ? { autofix: saveThenFix(root) } : {},
  };
  const workspace = job.workspaceAt(root);
  const head = (await workspace.state())?.status.head;
  const base =
    root === null ? null : startTreeOf(job.store, workspace.worktree, folder, manifests, startedAtMs, head);
  const rejected = await findRejected(job).catch(() => undefined);
  // Where gates name their inputs, the fingerprint also holds what they build, which any turn may change.
  const isEnvironmentChanged =
    !config.gates.some(({ inputs }) => inputs) && hasIgnoredChanged(start[folder], await fingerprintOf(job));
  const change = {
    workspace,
    base,
    startedAtMs,
    isEnvironmentChanged,
    lastTested: lastTested?.[`${root}`],
    rejected,
    session: job.session,
    mayHaveWritten: (key: string) => mayHaveWritten(job, key),
  };
  return combine(await evaluate(job, change, plan), {
    checks: skipped,
    gaps: rejected ? [] : ['the store cannot say whether a person has rejected an earlier change'],
    notes: snapshot ? notesOf('autofix', `An autofix ran. To see what it changed: git diff ${snapshot}`) : [],
  });
}

function trustedText(
  { store, project }: HookJob,
  folder: string,
  textOnBase: string | undefined,
): string | undefined {
  const copy = trustedCopies(store).get(projectKey(project.root, folder));
  if (copy === undefined && textOnBase !== undefined)
    throw new ConfigError(
      `${join(folder, PROJECT_FILE)} is not trusted; read it, then run \`qgate trust\` there`,
    );
  return copy;
}

function sendBack(job: HookJob, stop: Stop, evaluation: Evaluation, decision: Decision): HookReply {
  const { event, turn } = stop;
  // After `verify` the answer comes with a later event.
  const canHandOver = event.type === 'verify' || answerAt(stop) !== undefined;
  job.save({
    ...turn,
    lastEvaluation: evaluation,
    wasAskedToRestoreChecks: turn.wasAskedToRestoreChecks || evaluation.evidence.issues.length > 0,
    seenCharacters: event.type === 'stop' && event.isCumulative ? event.answer?.length : undefined,
    answer: undefined,
    feedbackHeadline: headlineOf(decision),
    sentBackBy: job.commandLine,
  });
  return {
    feedback: feedbackFor(decision, {
      canHandOver,
      aboutChange: explainChange(job, turn, evaluation.evidence),
    }),
    message: notesOnBase(decision).join('\n\n') || undefined,
  };
}

function closeTurn({ signal, save, store, session }: HookJob, stop: Stop, evaluation: Evaluation): void {
  // A host that ends its hook shows no message from it, so that work is left for the next stop.
  if (signal?.aborted && !(signal.reason instanceof QgateError)) return;
  const { turn } = stop;
  // The block over a weakened check comes once in each turn, so it must not add up to a release over several.
  if (turn.wasAskedToRestoreChecks) store.blockCounts.clear(session);

  const { fingerprints, evidence, untested = [] } = evaluation;
  // Only a turn with an edit asks for another check. Otherwise a gate that names its output anew each time would
  // run at every stop.
  const leavesUntested =
    evidence.failures.length === 0 &&
    !isSameState(turn.start, stop.fingerprints) &&
    untested.some((path) => !turn.untested?.includes(path));
  const mustCheck = leavesUntested || evidence.rejectedSince !== undefined;
  const lastTested = leavesUntested
    ? Object.fromEntries(evidence.changes.map(({ root, tree }) => [root, tree]))
    : undefined;
  save({ start: fingerprints, isOpen: false, mustCheck, untested, lastTested });
}

function tellPerson({ event, turn }: Stop, { failures, gaps }: Evidence, decision: Decision): HookReply {
  const language = turn.question?.language ?? 'en';
  const ofNotify = decision.notes.filter((_, at) => decision.noteCauses?.[at] === 'notify');
  const notice = noticeFor(decision, language, [...failures, ...gaps, ...ofNotify]);
  const message = notice && [notice, ...notesOnBase(decision)].join('\n\n');
  if (message === '') return {};
  return event.type === 'deliver'
    ? { text: annotate(event.answer, decision, language, message) }
    : { message };
}

/** Only a person can act on these, so they go to the person even while the agent is sent back. */
function notesOnBase({ notes, noteCauses }: Decision): string[] {
  return notes
    .filter((_, index) => noteCauses?.[index] === 'base')
    .map((note) => `qgate: ${plainText(note)}`);
}
