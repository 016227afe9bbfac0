// Kinds of value that sections share. Each error text completes the sentence "… must be".
import * as z from 'zod/mini';
import { parseDuration } from '../duration.ts';

const COMMAND = 'a command';
const DURATION = 'a duration above zero, such as 90s, 10m or 1h30m';
const COUNT = 'a whole number, 0 or more';
const POSITIVE_COUNT = 'a whole number, 1 or more';
const FRACTION = 'a number from 0 to 1';
const NOT_NEGATIVE = 'a number, 0 or more';

export const fraction = z.number(FRACTION).check(z.gte(0, FRACTION), z.lte(1, FRACTION));

export const notNegative = z.number(NOT_NEGATIVE).check(z.gte(0, NOT_NEGATIVE));

export const count = z.int(COUNT).check(z.gte(0, COUNT));

export const positiveCount = z.int(POSITIVE_COUNT).check(z.positive(POSITIVE_COUNT));

export const mode = choice(['enforce', 'observe', 'off']);

export const flag = z.boolean('true or false');

export const command = z.union(
  [text(COMMAND), z.array(z.string('text')).check(z.refine(([program = '']) => /\S/.test(program), COMMAND))],
  COMMAND,
);

/** Parses to milliseconds. */
export const duration = z.pipe(
  z.pipe(
    z.union([z.string(), z.number()], DURATION),
    z.transform((value) => parseDuration(String(value)) ?? 0),
  ),
  z.number().check(z.positive(DURATION)),
);

/** A string that is not blank. */
export function text(expected: string) {
  return z.string(expected).check(z.regex(/\S/, expected));
}

export function choice<const Word extends string>(words: Word[]) {
  return z.enum(words, `one of ${words.join(', ')}`);
}

/** A setting that may be left out. */
export function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string) {
  return described(z.optional(schema), description);
}

export function defaulted<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: z.util.NoUndefined<z.output<Schema>>,
  description: string,
) {
  return described(z._default(schema, value), description);
}

/** Editors show the description. Unlike `z.describe`, this builds no second schema at start-up. */
export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  z.globalRegistry.add(schema, { description });
  return schema;
}
