import type { Checker, CheckerSettings, CheckerVerdict } from '../../score/checker.ts';
import type { Source } from '../context.ts';

/** What each of a review's checkers is given. */
export interface CheckedAnswer {
  prompt: string;
  answer: string;
  /** Empty if there are none. */
  sources: readonly Source[];
}

type Answered = boolean | (Omit<CheckerVerdict, 'score'> & { score?: number });

/** A checker as a review takes it: it may leave its score out, or answer only true or false. */
export interface ReviewChecker extends Omit<Checker, 'fn'> {
  fn: (given: CheckedAnswer, context: unknown, call: { signal: AbortSignal }) => Answered | Promise<Answered>;
}

export type TextChecker = Checker<{ answer: string; prompt?: string }>;

/** What is wrong with an answer, in words for whoever must correct it. Undefined if nothing is. */
type FindFault = (answer: string, prompt: string) => string | undefined | Promise<string | undefined>;

/** A checker of an answer's text, which scores 1 or 0. */
export function answerChecker(kind: string, settings: CheckerSettings, findFault: FindFault): TextChecker {
  const { name = kind, weight = 1, tags = ['answer'], description, required, timeout } = settings;
  const fn = async (result: { answer: string; prompt?: string }): Promise<CheckerVerdict> => {
    const reason =
      typeof result?.answer === 'string'
        ? await findFault(result.answer, result.prompt ?? '')
        : 'answer is missing, or is not a string';
    return reason === undefined ? { pass: true, score: 1 } : { pass: false, score: 0, reason };
  };
  return { name, weight, tags, description, required, timeout, fn };
}
