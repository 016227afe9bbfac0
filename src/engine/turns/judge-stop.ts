import { isDeepStrictEqual } from 'node:util';
import { decide, type History } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { annotate, noticeFor } from '../../review/annotate.ts';
import { policyFor } from '../../review/review-policy.ts';
import { askForApproval } from '../approvals/ask-for-approval.ts';
import { combine, detailsOf, type Findings, NOTHING_FOUND } from '../findings.ts';
import { startJob } from '../job.ts';
import { recordDecision } from '../record-decision.ts';
import { examineAnswer } from '../review/examine-answer.ts';
import { reviewAnswer } from '../review/review-answer.ts';
import { ruleInSession } from '../rule-in-session.ts';
import { feedbackFor, headlineOf } from './feedback.ts';
import { gateTurn } from './gate-turn.ts';
import type { HookReply } from './hook-event.ts';
import type { HookJob } from './hook-job.ts';
import type { Stop, StopEvent } from './stop.ts';
import { Trees } from './trees.ts';
import type { Prints, TurnState } from './turn-state.ts';

/** Judges a turn's change, then its answer, and sends the agent back or lets it go. */
export async function judgeStop(job: HookJob, stop: Stop): Promise<HookReply> {
  const { event, turn } = stop;
  const { question } = turn;
  const enforced = job.config.mode === 'enforce';
  if (event.type === 'delivered') {
    const findings = {
      ...NOTHING_FOUND,
      gaps: ['the answer was delivered before qgate had judged the turn'],
    };
    job.save({ start: stop.prints, isOpen: false });
    await record(job, turn, findings, {});
    return {};
  }

  const isUnedited = turn.gated !== undefined && isSameState(turn.gated.prints, stop.prints);
  const gated = turn.gated && isUnedited ? turn.gated : await runGates(stop);
  const isRed = gated.findings.failures.length > 0;
  const isWeakened = gated.findings.issues.length > 0;
  const canSendBack = event.type !== 'deliver' && !turn.wasChallenged;
  const hasObjection =
    isRed || (isWeakened && canSendBack && (job.config.integrity ?? 'approval') === 'approval');
  if (event.type === 'verify' && (!hasObjection || !enforced || isUnedited)) {
    // There is nothing to send the agent back for. The decision waits for the answer.
    job.save({ ...turn, gated });
    return {};
  }

  const answer = answerOf(event, turn);
  const findings = hasObjection ? gated.findings : combine(gated.findings, await reviewOf(job, turn, answer));
  if (findings.checks.length + findings.gaps.length === 0) {
    job.save({ start: gated.prints, isOpen: false });
    return {};
  }

  const hasGivenUp = isRed && isUnedited && turn.feedbackHeadline !== undefined;
  const decision = await record(job, turn, findings, { hasGivenUp, canSendBack }, answer);
  const language = question?.language ?? 'en';

  if (enforced && decision.outcome === 'block' && event.type !== 'deliver') {
    const seenCharacters = event.type === 'stop' && event.isCumulative ? event.answer?.length : undefined;
    job.save({
      ...turn,
      isOpen: true,
      wasChallenged: turn.wasChallenged || isWeakened,
      gated,
      seenCharacters,
      answer: undefined,
      feedbackHeadline: headlineOf(decision),
    });
    return { feedback: feedbackFor(decision) };
  }
  // At `verify` the person cannot be reached, so the notice waits for the answer.
  const message = noticeFor(decision, language, [...findings.failures, ...findings.gaps]);
  job.save({ start: gated.prints, isOpen: false, notice: event.type === 'verify' ? message : undefined });
  if (event.type === 'verify' || message === '') return {};
  return event.type === 'deliver'
    ? { text: annotate(event.answer, decision, language, message) }
    : { message };
}

async function runGates({ changed, prints, turn }: Stop): Promise<NonNullable<TurnState['gated']>> {
  let findings = NOTHING_FOUND;
  const after = { ...prints };
  for (const job of changed) {
    findings = combine(findings, await gateTurn(job, turn));
    // What the gates and their fixes wrote is not a further edit by the agent.
    after[job.project.folder] = await new Trees().printOf(job.project);
  }
  const isCutShort = changed.some(({ signal }) => signal?.aborted);
  // At the deadline the turn must end, so a red gate is reported but sends no one back.
  return {
    prints: after,
    findings: isCutShort
      ? { ...findings, failures: [], gaps: [...findings.gaps, ...findings.failures] }
      : findings,
  };
}

function isSameState(before: Prints, now: Prints): boolean {
  return !Object.values(now).includes(null) && isDeepStrictEqual(before, now);
}

function answerOf(event: StopEvent, { answer, seenCharacters = 0 }: TurnState): string | undefined {
  if (event.type === 'deliver') return event.answer;
  if (event.type !== 'stop') return undefined;
  return event.answer?.slice(event.isCumulative ? seenCharacters : 0) ?? answer;
}

async function reviewOf(
  job: HookJob,
  { question }: TurnState,
  answer: string | undefined,
): Promise<Partial<Findings>> {
  if (!question) return {};
  const { session } = job;
  if (question.mode !== job.config.mode) {
    // Work that is only observed gets a decision of its own, which cannot hold the turn up.
    if (answer !== undefined)
      await reviewAnswer(startJob(job), { ...question, phase: question.phase ?? undefined, answer, session });
    return {};
  }
  if (answer === undefined) return { gaps: ['the host gave no answer to review'] };
  return examineAnswer(job, { ...question, session, answer });
}

async function record(
  job: HookJob,
  { question }: TurnState,
  findings: Findings,
  history: History,
  answer?: string,
): Promise<Decision> {
  const { session, config } = job;
  const enforced = config.mode === 'enforce';
  const policy = policyFor(config, question?.taskType);
  const ruled = enforced
    ? await ruleInSession(job, session, findings, policy, history)
    : { ...detailsOf(findings), ...decide(findings, policy) };
  const about = {
    class: question?.class ?? null,
    taskType: question?.taskType ?? null,
    phase: question?.phase ?? null,
  };
  const draft = { kind: 'hook', enforced, session, ...about, ...ruled } as const;
  const approval =
    enforced && draft.outcome === 'approval' ? await askForApproval(job, draft, answer ?? null) : null;
  return recordDecision(
    job,
    { ...draft, approval },
    question && answer !== undefined ? { prompt: question.prompt, answer } : undefined,
  );
}
