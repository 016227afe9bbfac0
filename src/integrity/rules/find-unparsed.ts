import { covers, match, outermost } from '../collections.ts';
import type { Suite } from '../syntax/read-suite.ts';
import { quote, type Weakening } from '../weakening.ts';
import type { CodeChange } from './read-code-change.ts';

const ASSERTS = /^(?:assert|expect|should|must_|refute)|^(?:it|test|Test|Fact)$/i;
const SKIPS = /^(?:skip|xit$|xtest$|xfail|ignore|disabled|assume|markTest)/i;

/**
 * Test code that changed where its grammar could not follow it. A grammar may lag behind its language, so this is
 * doubtful unless the words there suggest a weakening.
 */
export function findUnparsed({ before, after, unparsed }: CodeChange): Weakening[] {
  const blind = match(before, after, ({ source }) => source.path).pairs.flatMap(([old, now]): Weakening[] => {
    const [error] = now.source.errors.filter(({ start }) => covers(now.testCode, start));
    if (!error) return [];
    const [was, is] = [unreadTokens(old), unreadTokens(now)];
    if (was.join(' ') === is.join(' ')) return [];
    const [oldWords, newWords] = [old, now].map(({ source }) => source.tokens.map(({ text }) => text));
    const gain = (pattern: RegExp) => count(newWords, pattern) - count(oldWords, pattern);
    const isSuspect =
      (gain(ASSERTS) < 0 && count(was, ASSERTS) > count(is, ASSERTS)) ||
      (count(is, SKIPS) > count(was, SKIPS) && gain(SKIPS) > 0);
    const { path, lineAt } = now.source;
    const message = `${quote(path)} could not be compared in full: the parser found a syntax error.`;
    return [
      {
        rule: 'unread-file',
        ...(!isSuspect && { severity: 'minor' }),
        file: path,
        line: lineAt(error.start),
        message,
      },
    ];
  });
  const abandoned = unparsed.slice(0, 1).map((path): Weakening => {
    const subject = `${quote(path)}${unparsed.length > 1 ? ` and ${unparsed.length - 1} more` : ''}`;
    return {
      rule: 'unread-file',
      file: path,
      line: 1,
      message: `${subject} could not be compared: parsing took too long.`,
    };
  });
  return [...abandoned, ...blind];
}

/** The tokens of whatever holds an error. */
function unreadTokens({ source, testCode }: Suite): string[] {
  const spans = source.errors.filter(({ start }) => covers(testCode, start));
  return outermost(spans).flatMap((span) => source.tokensIn(span));
}

function count(tokens: string[] = [], pattern: RegExp): number {
  return tokens.filter((token) => pattern.test(token)).length;
}
