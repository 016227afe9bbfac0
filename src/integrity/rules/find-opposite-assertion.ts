import { match, within } from '../collections.ts';
import type { Assertion } from '../syntax/find-assertions.ts';
import { wordsOf } from '../syntax/grade-assertion.ts';
import type { Routine } from '../syntax/read-suite.ts';
import { isLiteral, isWord } from '../syntax/source.ts';
import { codeOutside, expectsError, type Fault, keyOf } from './fault.ts';

const NEGATION = /^(?:not|false|falsy|falsey|refute|wont|ne)$/;
/** The words that those stand in for. */
const AFFIRMATION = /^(?:true|truthy|assert|must|eq)$/;

/** An assertion that was turned into its opposite, or into one that expects an error. */
export function findOppositeAssertion(before: Routine, after: Routine): Fault | undefined {
  const { lost, gained } = match(before.assertions, after.assertions, keyOf);
  const thrower = gained.find(expectsError);
  if (thrower && lost.length > 0 && !mayExpectError(before) && hasSameValues(before, after))
    return { kind: 'edited', at: thrower.start };
  if (codeOutside(before, before.assertions) !== codeOutside(after, after.assertions)) return undefined;
  const opposite = match(lost, gained, claimOf).pairs.find(([old, now]) => isNegated(old) !== isNegated(now));
  return opposite && { kind: 'edited', at: opposite[1].start };
}

function mayExpectError(routine: Routine): boolean {
  const catches = within(routine.source.matches('handler'), routine).length > 0;
  const isAboutError = ({ tokens }: Assertion) =>
    tokens.some((token) => isWord(token) && /err|exception/i.test(token));
  return (
    catches ||
    routine.assertions.some((each) => expectsError(each) || each.form !== 'direct' || isAboutError(each))
  );
}

function hasSameValues(before: Routine, after: Routine): boolean {
  const known = new Set(before.tokens);
  return after.tokens.filter(isLiteral).every((token) => known.has(token));
}

function claimOf(assertion: Assertion): string {
  return wordsIn(assertion)
    .filter((word) => !NEGATION.test(word) && !AFFIRMATION.test(word))
    .join(' ');
}

function isNegated(assertion: Assertion): boolean {
  return wordsIn(assertion).filter((word) => NEGATION.test(word)).length % 2 === 1;
}

function wordsIn({ tokens }: Assertion): string[] {
  return tokens.flatMap((token) => {
    if (token === '!') return 'not';
    if (/^[!=]==?$/.test(token)) return token.startsWith('!') ? ['not', '=='] : '==';
    return isWord(token) ? wordsOf(token).split(' ') : token;
  });
}
