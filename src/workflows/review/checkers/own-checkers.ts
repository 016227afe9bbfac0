import type { ReviewSettings } from '../../../config/schema/review.ts';
import { ConfigError } from '../../../errors.ts';
import type { ReviewChecker } from '../../../review/checkers/answer-checker.ts';
import { requireJsonSchema } from '../../../review/checkers/json-schema.ts';
import { validateQualityChecker } from '../../../score/checker.ts';

type Entry = NonNullable<ReviewSettings['checkers']>[number];

/** An entry as the configuration has it, a checker, or only a checker's function. */
export type GivenChecker = Entry | ReviewChecker | ReviewChecker['fn'];

/** Parts the entries, which the configuration's schema validates, from the checkers that are code. */
export function splitCheckers(given: readonly GivenChecker[] = []): {
  entries: Entry[];
  own: ReviewChecker[];
} {
  if (!Array.isArray(given))
    throw new ConfigError('checkers must be a list, such as [createSecretsChecker()].');
  const entries: Entry[] = [];
  const own: ReviewChecker[] = [];
  for (const [index, each] of given.entries()) {
    if (typeof each === 'object' && each !== null && 'use' in each) {
      // The entries pass through JSON, which would turn a RegExp into an empty object.
      if (Object.values(each).some((value) => value instanceof RegExp))
        throw new ConfigError(
          `checkers[${index}] holds a RegExp. Give it as a string, or use createPatternChecker.`,
        );
      if (typeof each.schema === 'object') requireJsonSchema(each.schema);
      entries.push(each);
      continue;
    }
    const checker = typeof each === 'function' ? { name: each.name || 'checker', fn: each } : each;
    const validity = validateQualityChecker(checker);
    if (!validity.valid) throw new ConfigError(`checkers[${index}] cannot be used: ${validity.reason}.`);
    own.push(checker);
  }
  return { entries, own };
}
