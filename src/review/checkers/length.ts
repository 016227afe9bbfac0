import { ConfigError } from '../../errors.ts';
import type { CheckerSettings } from '../../score/checker.ts';
import { answerChecker, type TextChecker } from './answer-checker.ts';

interface LengthOptions extends CheckerSettings {
  minWords?: number;
  maxWords?: number;
  minCharacters?: number;
  maxCharacters?: number;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|[\p{L}\p{N}][^\s${UNSPACED}]*`, 'gu');
const CHARACTER = /./gsu;

/**
 * Passes when the length of `answer` is within the limits. A Chinese or Japanese character counts as a word.
 *
 * @example
 * createLengthChecker({ maxWords: 200 });
 */
export function createLengthChecker(options: LengthOptions): TextChecker {
  const limits = [
    { unit: 'words', pattern: WORD, ...readLimits(options, 'minWords', 'maxWords') },
    { unit: 'characters', pattern: CHARACTER, ...readLimits(options, 'minCharacters', 'maxCharacters') },
  ].filter(({ min, max }) => (min ?? max) !== undefined);
  if (limits.length === 0)
    throw new ConfigError('A length checker needs minWords, maxWords, minCharacters or maxCharacters.');

  return answerChecker('length', options, (answer) => {
    for (const { unit, pattern, min = 0, max = Number.POSITIVE_INFINITY } of limits) {
      let count = 0;
      for (const _ of answer.trim().matchAll(pattern)) count++;
      if (count < min) return `The answer is too short. It has ${count} of the ${min} ${unit} that it needs.`;
      if (count > max) return `The answer is too long. It has ${count} ${unit}, and the limit is ${max}.`;
    }
    return undefined;
  });
}

type Limit = Exclude<keyof LengthOptions, keyof CheckerSettings>;

function readLimits(options: LengthOptions | undefined, lower: Limit, upper: Limit) {
  const [min, max] = [lower, upper].map((key) => {
    const value = options?.[key];
    if (value === undefined || (Number.isInteger(value) && value >= 0)) return value;
    throw new ConfigError(`${key} must be a whole number, 0 or more.`);
  });
  if (min !== undefined && max !== undefined && min > max)
    throw new ConfigError(`${upper} must be at least ${lower}.`);
  return { min, max };
}
