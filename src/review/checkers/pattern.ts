import { ConfigError, messageOf } from '../../errors.ts';
import type { CheckerSettings } from '../../score/checker.ts';
import { compilePattern } from '../../util/compile-pattern.ts';
import { answerChecker, type TextChecker } from './answer-checker.ts';
import { withinTime } from './within-time.ts';

interface PatternOptions extends CheckerSettings {
  mustMatch?: string | RegExp;
  mustNotMatch?: string | RegExp;
  /** Such as `i`, for a pattern that is given as a string. */
  flags?: string;
  /** The reason for a failure, instead of one that shows the pattern. */
  message?: string;
}

/**
 * Passes when `answer` matches `mustMatch` and does not match `mustNotMatch`.
 *
 * @example
 * createPatternChecker({ mustNotMatch: /guarantee/i, message: 'Promise nothing.' });
 */
export function createPatternChecker(options: PatternOptions): TextChecker {
  const { flags, message, timeout } = options ?? {};
  const wanted = compile('mustMatch', options?.mustMatch, flags);
  const banned = compile('mustNotMatch', options?.mustNotMatch, flags);
  if (!wanted && !banned) throw new ConfigError('A pattern checker needs mustMatch or mustNotMatch.');

  // Unlike `test`, `search` keeps no position between answers when a pattern has the flag g.
  const findFault = (answer: string) => {
    if (wanted && answer.search(wanted) < 0) return message ?? `The answer must match ${wanted}.`;
    const index = banned ? answer.search(banned) : -1;
    if (index < 0) return undefined;
    // What matched is left out, since it may be the very thing that must not be shown.
    const line = answer.slice(0, index).split('\n').length;
    return message ?? `The answer must not match ${banned}, and does on line ${line}.`;
  };
  return answerChecker('pattern', options, (answer) => withinTime(() => findFault(answer), timeout));
}

function compile(option: string, pattern: unknown, flags: string | undefined): RegExp | undefined {
  if (pattern === undefined || pattern instanceof RegExp) return pattern;
  if (typeof pattern !== 'string' || pattern === '')
    throw new ConfigError(`${option} must be a regular expression, or the text of one.`);
  try {
    return compilePattern(pattern, flags);
  } catch (cause) {
    throw new ConfigError(`${option} cannot be used: ${messageOf(cause)}. Correct it.`, { cause });
  }
}
