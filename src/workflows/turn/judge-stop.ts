import { decide } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { QgateError } from '../../errors.ts';
import { markApproved } from '../../pipeline/approvals.ts';
import { combine, type Findings, NOTHING_FOUND } from '../../pipeline/evidence.ts';
import { annotate, noticeFor } from '../../review/annotate.ts';
import { policyFor } from '../../review/review-policy.ts';
import { claimStop } from './claim-stop.ts';
import { feedbackFor, headlineOf } from './feedback.ts';
import { gateStop } from './gate-stop.ts';
import type { HookReply } from './hook-event.ts';
import type { HookJob } from './hook-job.ts';
import { recordTurn } from './record-turn.ts';
import { answerAt, reviewTurn } from './review-turn.ts';
import type { Stop } from './stop.ts';
import type { Gated } from './turn-state.ts';

const NEVER_JUDGED = {
  ...NOTHING_FOUND,
  gaps: ['the answer was delivered before qgate had judged the turn'],
};

/** Judges a turn's change, then its answer, and sends the agent back or lets it go. */
export async function judgeStop(job: HookJob, stop: Stop): Promise<HookReply> {
  const { event, turn } = stop;
  if (event.type === 'delivered') {
    job.save({ start: stop.prints, isOpen: false });
    await recordTurn(job, turn, NEVER_JUDGED);
    return {};
  }

  const claim = claimStop(job, stop);
  if (!claim) return {};
  const gated = await gateStop(stop);
  const isUnedited = gated === turn.gated;
  const canSendBack = job.config.mode === 'enforce' && event.type !== 'deliver';
  const history = {
    canSendBack: canSendBack && !turn.wasChallenged,
    hasGivenUp: isUnedited && gated.findings.failures.length > 0 && turn.feedbackHeadline !== undefined,
  };
  const isBlocked = await wouldBlock(job, gated.findings, history.canSendBack);
  if (event.type === 'verify' && !(isBlocked && canSendBack && !isUnedited)) {
    // There is nothing to send the agent back for. The decision waits for the answer.
    job.save({ ...turn, gated });
    return {};
  }

  const answer = answerAt(stop);
  const findings =
    isBlocked || job.signal?.aborted
      ? gated.findings
      : combine(gated.findings, await reviewTurn(job, turn, answer));
  if (!claim.isHeld()) return {};
  if (findings.checks.length + findings.gaps.length === 0) {
    closeTurn(job, gated);
    return {};
  }

  const decision = await recordTurn(job, turn, findings, { history, answer });
  if (canSendBack && decision.outcome === 'block') return sendBack(job, stop, gated, decision);
  closeTurn(job, gated);
  return tellPerson(stop, findings, decision);
}

/** Whether the change alone earns a block. Its answer then costs no review. */
async function wouldBlock(job: HookJob, findings: Findings, canSendBack: boolean): Promise<boolean> {
  const issues = await markApproved(job, job.session, findings.issues);
  return decide({ ...findings, issues }, policyFor(job.config), { canSendBack }).outcome === 'block';
}

function sendBack(job: HookJob, { event, turn }: Stop, gated: Gated, decision: Decision): HookReply {
  job.save({
    ...turn,
    gated,
    wasChallenged: turn.wasChallenged || gated.findings.issues.length > 0,
    seenCharacters: event.type === 'stop' && event.isCumulative ? event.answer?.length : undefined,
    answer: undefined,
    feedbackHeadline: headlineOf(decision),
    sentBackBy: job.commandLine,
  });
  return { feedback: feedbackFor(decision) };
}

function closeTurn({ signal, save }: HookJob, { prints }: Gated): void {
  // A host that ends its hook shows no message from it, so that work is left for the next stop.
  const wasInterrupted = signal?.aborted && !(signal.reason instanceof QgateError);
  if (!wasInterrupted) save({ start: prints, isOpen: false });
}

function tellPerson({ event, turn }: Stop, { failures, gaps }: Findings, decision: Decision): HookReply {
  const language = turn.question?.language ?? 'en';
  const message = noticeFor(decision, language, [...failures, ...gaps]);
  if (message === '') return {};
  return event.type === 'deliver'
    ? { text: annotate(event.answer, decision, language, message) }
    : { message };
}
