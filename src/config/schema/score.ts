import * as z from 'zod/mini';
import {
  choice,
  defaulted,
  described,
  duration,
  flag,
  fraction,
  notNegative,
  optional,
  text,
} from './values.ts';

/** The settings that belong to each kind of checker, beside those that all have. */
const OWN_SETTINGS = {
  protagonist: ['minRatio'],
  duration: ['tolerance'],
  threshold: ['field', 'minValue'],
  lint: ['maxErrors', 'errorsField', 'totalField'],
  gate: ['gate'],
} as const;

const KINDS = Object.keys(OWN_SETTINGS) as (keyof typeof OWN_SETTINGS)[];
const USE = `one of ${KINDS.join(', ')}, or the path of your own module, such as ./checkers.mjs`;

const checker = z
  .object(
    {
      use: described(
        z.string(USE).check(z.regex(new RegExp(`^(${KINDS.join('|')}|.+\\.[cm]?[jt]s)$`), USE)),
        `Which checker: ${USE}.`,
      ),
      name: optional(text('a name'), 'What the checker is called.'),
      weight: optional(notNegative, 'Its share of the weighted mean.'),
      tags: optional(z.array(text('a tag'), 'a list of tags'), 'What --tag selects it by.'),
      required: optional(flag, 'Whether its failure fails the result, whatever the score.'),
      timeout: optional(duration, 'How long it may take. The default is a minute.'),
      minRatio: optional(
        fraction,
        'For protagonist: the lowest protagonist_ratio that passes. The default is 0.3.',
      ),
      tolerance: optional(
        notNegative,
        'For duration: the share by which the target may be missed. The default is 0.3.',
      ),
      field: optional(text('the name of a field'), 'For threshold: the number to check.'),
      minValue: optional(z.number('a number'), 'For threshold: the lowest value that passes.'),
      maxErrors: optional(notNegative, 'For lint: the highest errorCount that passes. The default is 0.'),
      errorsField: optional(text('the name of a field'), 'For lint: what to read instead of errorCount.'),
      totalField: optional(text('the name of a field'), 'For lint: what to read instead of totalCount.'),
      gate: optional(text('the name of a gate'), 'For gate: which of the gates to run.'),
    },
    'settings such as { use: duration }',
  )
  .check(
    z.superRefine((settings, context) => {
      for (const kind of KINDS) {
        const isNeeded = settings.use === kind && (kind === 'threshold' || kind === 'gate');
        for (const key of OWN_SETTINGS[kind]) {
          const refuse = (message: string) => context.addIssue({ code: 'custom', path: [key], message });
          if (isNeeded && settings[key] === undefined) refuse(`given for use: ${kind}`);
          if (settings.use !== kind && settings[key] !== undefined) refuse(`left out unless use is ${kind}`);
        }
      }
    }),
  );

export const score = z.object(
  {
    threshold: optional(fraction, 'The lowest score that passes. The default is 0.6.'),
    aggregate: optional(
      choice(['weighted-mean', 'min', 'all-pass']),
      'How the scores are combined. The default is weighted-mean.',
    ),
    checkers: defaulted(z.array(checker, 'a list, such as [{ use: duration }]'), [], 'What scores a result.'),
  },
  'settings such as { checkers: [{ use: duration }] }',
);

export type ScoreConfig = z.output<typeof score>;
