import * as z from 'zod/mini';
import { compilePattern } from '../../util/compile-pattern.ts';
import { nameOfLanguage } from '../../util/name-of-language.ts';
import { command, count, described, duration, flag, optional, text } from './values.ts';

/** For each kind of checker, the settings of which it needs at least one, and those that it may have besides. */
const OWN_SETTINGS = {
  'json-schema': { needs: ['schema'], takes: ['allowFence'] },
  pattern: { needs: ['mustMatch', 'mustNotMatch'], takes: ['flags', 'message'] },
  length: { needs: ['maxWords', 'minWords', 'maxCharacters', 'minCharacters'], takes: [] },
  language: { needs: ['language'], takes: [] },
  secrets: { needs: [], takes: ['keys', 'cards', 'allow'] },
  command: { needs: ['cmd'], takes: [] },
  gate: { needs: ['gate'], takes: [] },
} as const;

const KINDS = Object.keys(OWN_SETTINGS) as (keyof typeof OWN_SETTINGS)[];
const USE = `one of ${KINDS.join(', ')}, or the path of your own module, such as ./checkers.mjs`;
const PATTERN = 'a regular expression';
const FLAGS = 'some of the flags i, m, s and u';
const LANGUAGE = 'the tag of a language, such as en, zh or pt-BR';
const SCHEMA = 'the path of a JSON file, or the schema itself';

const schema = z.union(
  [
    text(SCHEMA),
    z.pipe(
      z.custom<object>((value) => value instanceof Map, SCHEMA),
      z.transform((value) => toPlain(value) as object),
    ),
  ],
  SCHEMA,
);

const fields = z.object(
  {
    use: described(
      z.string(USE).check(z.regex(new RegExp(`^(${KINDS.join('|')}|.+\\.[cm]?[jt]s)$`), USE)),
      `Which checker: ${USE}.`,
    ),
    name: optional(text('a name'), 'What the checker is called.'),
    timeout: optional(
      duration,
      'How long it may take. The default is a minute, or 2s for a pattern or schema.',
    ),
    schema: optional(schema, 'For json-schema: a file, relative to qgate.yaml, or the schema itself.'),
    allowFence: optional(
      flag,
      'For json-schema: whether the JSON may stand in a code fence. The default is false.',
    ),
    mustMatch: optional(text(PATTERN), 'For pattern: a regular expression that the answer must match.'),
    mustNotMatch: optional(
      text(PATTERN),
      'For pattern: a regular expression that the answer must not match.',
    ),
    flags: optional(
      z.string(FLAGS).check(z.regex(/^(?!.*(.).*\1)[imsu]*$/, FLAGS)),
      `For pattern: ${FLAGS}.`,
    ),
    message: optional(text('a sentence'), 'For pattern: the reason to give for a failure.'),
    minWords: optional(count, 'For length: the fewest words.'),
    maxWords: optional(count, 'For length: the most words.'),
    minCharacters: optional(count, 'For length: the fewest characters.'),
    maxCharacters: optional(count, 'For length: the most characters.'),
    language: optional(
      z.string(LANGUAGE).check(z.refine((tag) => nameOfLanguage(tag) !== undefined, LANGUAGE)),
      'For language: the one that the answer must be in, such as en, zh or pt-BR.',
    ),
    keys: optional(flag, 'For secrets: whether to look for keys and passwords. The default is true.'),
    cards: optional(flag, 'For secrets: whether to look for card numbers. The default is true.'),
    allow: optional(z.array(text('a value'), 'a list of values'), 'For secrets: values that may be shown.'),
    cmd: optional(command, 'For command: what gets {prompt, answer, sources} on stdin, and must exit 0.'),
    gate: optional(text('the name of a gate'), 'For gate: the gate whose command is run in the same way.'),
  },
  'settings such as { use: secrets }',
);

export type CheckerEntry = z.output<typeof fields>;

export const reviewCheckers = z.array(
  fields.check(
    z.superRefine((entry, context) => {
      for (const [key, message] of faultsOf(entry))
        context.addIssue({ code: 'custom', path: [key], message });
    }),
  ),
  'a list, such as [{ use: secrets }]',
);

function* faultsOf(entry: CheckerEntry): Generator<[key: string, expected: string]> {
  for (const kind of KINDS) {
    const { needs, takes } = OWN_SETTINGS[kind];
    const given = [...needs, ...takes].filter((key) => entry[key] !== undefined);
    const [first, ...others] = needs;
    if (entry.use !== kind) for (const key of given) yield [key, `left out unless use is ${kind}`];
    else if (first && needs.every((key) => entry[key] === undefined))
      yield [
        first,
        `given for use: ${kind}${others.length > 0 ? `, unless there is ${others.join(' or ')}` : ''}`,
      ];
  }
  for (const key of ['mustMatch', 'mustNotMatch'] as const) {
    try {
      compilePattern(entry[key] ?? '', entry.flags);
    } catch (error) {
      yield [key, `${PATTERN} as JavaScript writes one (${String(error).split(': ').at(-1)})`];
    }
  }
  for (const unit of ['Words', 'Characters'] as const) {
    if ((entry[`min${unit}`] ?? 0) > (entry[`max${unit}`] ?? Number.POSITIVE_INFINITY))
      yield [`max${unit}`, `at least min${unit}`];
  }
  if (entry.keys === false && entry.cards === false) yield ['cards', 'true when keys is false'];
}

/** The YAML parser gives each mapping as a `Map`, and the configuration must be plain JSON. */
function toPlain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toPlain);
  if (!(value instanceof Map)) return value;
  return Object.fromEntries(Array.from(value, ([key, inner]) => [key, toPlain(inner)]));
}
