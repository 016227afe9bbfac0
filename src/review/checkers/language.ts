import { ConfigError } from '../../errors.ts';
import type { CheckerSettings } from '../../score/checker.ts';
import { nameOfLanguage } from '../../util/name-of-language.ts';
import { isWrittenIn } from '../language-of-text.ts';
import { answerChecker, type TextChecker } from './answer-checker.ts';

const CODE_OR_ADDRESS = /```[\s\S]*?(?:```|$)|`[^`\n]*`|https?:\/\/\S+/g;
/** A shorter answer, such as "Paris." or a block of code, may be the same in every language. */
const FEWEST_TELLING_LETTERS = 60;

/**
 * Passes when the prose of `answer` is in a language. It throws if a long answer's language cannot be told.
 *
 * @example
 * createLanguageChecker({ language: 'zh' });
 */
export function createLanguageChecker(options: CheckerSettings & { language: string }): TextChecker {
  const language = options?.language;
  const name = nameOfLanguage(language);
  if (!name) throw new ConfigError('language must be the tag of a language, such as en, zh or pt-BR.');

  return answerChecker('language', options, async (answer) => {
    const isRight = await isWrittenIn(answer, language);
    if (isRight !== undefined) return isRight ? undefined : `The answer must be written in ${name}.`;
    const letters = answer.replace(CODE_OR_ADDRESS, '').replace(/\P{L}+/gu, '');
    if (letters.length < FEWEST_TELLING_LETTERS) return undefined;
    throw new Error(`qgate cannot tell whether this answer is in ${name}`);
  });
}
