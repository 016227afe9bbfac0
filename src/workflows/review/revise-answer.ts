import { inspect } from 'node:util';
import { isAccepted } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { ConfigError, messageOf } from '../../errors.ts';
import { classify } from '../../review/classify/classify.ts';
import { type FollowUpMessage, writeFollowUp } from '../../review/write-follow-up.ts';
import { type AnswerDecision, type ReviewRequest, validateRequest } from './review-answer.ts';

const MOST_REVISIONS = 10;
const REVISE_ON = ['block', 'major', 'suggest'] as const;

export interface RevisionLimits {
  /** How often the model is asked again, from 0 to 10. The default is 2. */
  maxRevisions?: number;
  /**
   * Which answers are sent back besides blocked ones: none for `block`, those with a major issue for `major`,
   * which is the default, and those with any issue for `suggest`.
   */
  reviseOn?: (typeof REVISE_ON)[number];
}

export interface ReviseRequest extends Omit<ReviewRequest, 'answer'>, RevisionLimits {
  /** Asks your model. Add `followUp` to the end of your messages: it holds each earlier answer and its criticism. */
  generate(followUp: FollowUpMessage[]): string | PromiseLike<string>;
  /** The first answer, if you have it already. */
  answer?: string;
  signal?: AbortSignal;
}

/** The decision on the answer that the loop ended with. */
export type Revision = AnswerDecision & {
  /** That answer, with no notice added. */
  answer: string;
  /** Every answer that was reviewed, oldest first, with the id of its decision. */
  tries: (Pick<Decision, 'id' | 'outcome' | 'reason'> & { answer: string })[];
  /** Why the model could not be asked again, if that ended the loop. */
  revisionError?: string;
};

type Reviewed = AnswerDecision & { answer: string };

/** Reviews an answer, and asks again with the criticism until one is accepted or the cap is reached. */
export async function reviseAnswer(
  review: (request: ReviewRequest) => Promise<AnswerDecision>,
  given: ReviseRequest,
): Promise<Revision> {
  const { generate, answer: firstAnswer, signal, maxRevisions = 2, reviseOn = 'major', ...request } = given;
  validateLimits(given);
  validateRequest({ ...request, answer: firstAnswer?.valueOf() ?? '' });
  if (typeof generate !== 'function')
    throw new ConfigError('Give `generate`, a function that asks your model and returns its answer.');

  const followUp: FollowUpMessage[] = [];
  const reviewed: Reviewed[] = [];
  const reviewNext = async (known?: string): Promise<Reviewed> => {
    signal?.throwIfAborted();
    const generated = known ?? (await generate(structuredClone(followUp)));
    // What `runAgent` returns is a `String` object.
    const answer = generated?.valueOf() ?? generated;
    signal?.throwIfAborted();
    const decision = { ...(await review({ ...request, answer })), answer };
    signal?.throwIfAborted();
    reviewed.push(decision);
    return decision;
  };

  let last = await reviewNext(firstAnswer);
  let revisionError: string | undefined;
  while (needsRevision(last, reviseOn) && reviewed.length <= maxRevisions && revisionError === undefined) {
    followUp.push(...writeFollowUp(last.answer, last, classify(request.prompt).language));
    try {
      last = await reviewNext();
    } catch (error) {
      signal?.throwIfAborted();
      revisionError = messageOf(error);
    }
  }
  return {
    // A revision may be worse than the accepted answer that it was to improve.
    ...(reviewed.findLast(isAccepted) ?? last),
    tries: reviewed.map(({ id, outcome, reason, answer }) => ({ id, outcome, reason, answer })),
    ...(revisionError !== undefined && { revisionError }),
  };
}

function needsRevision(
  { enforced, outcome, issues }: Decision,
  reviseOn: RevisionLimits['reviseOn'],
): boolean {
  if (!enforced) return false;
  if (outcome !== 'suggest' || reviseOn === 'block') return outcome === 'block';
  return reviseOn === 'suggest' || issues.some(({ severity }) => severity !== 'minor');
}

export function validateLimits({ maxRevisions = 0, reviseOn = 'major' }: RevisionLimits): void {
  if (!Number.isInteger(maxRevisions) || maxRevisions < 0 || maxRevisions > MOST_REVISIONS) {
    throw new ConfigError(
      `maxRevisions must be a whole number from 0 to ${MOST_REVISIONS}, but is ${inspect(maxRevisions)}.`,
    );
  }
  if (!REVISE_ON.includes(reviseOn))
    throw new ConfigError(`reviseOn must be block, major or suggest, but is ${inspect(reviseOn)}.`);
}
