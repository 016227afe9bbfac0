import { type Issue, SEVERITIES } from '../../decision/decision.ts';
import type { CritiqueRequest } from './critics.ts';

/** What one critic made of the work. */
export interface CriticVerdict {
  /** From 0 to 100. */
  score: number;
  issues: CriticIssue[];
}

export type CriticIssue = Pick<Issue, 'severity' | 'message' | 'quote' | 'fix'>;

export const MAX_ISSUES = 10;

export const VERDICT_SCHEMA = {
  type: 'object',
  properties: {
    // Issues come first, so that a model which is held to this order scores what it has found.
    issues: {
      type: 'array',
      maxItems: MAX_ISSUES,
      items: {
        type: 'object',
        properties: {
          severity: { type: 'string', enum: SEVERITIES },
          message: { type: 'string' },
          quote: { type: 'string' },
          fix: { type: 'string' },
        },
        required: ['severity', 'message'],
        additionalProperties: false,
      },
    },
    score: { type: 'integer', minimum: 0, maximum: 100 },
  },
  required: ['issues', 'score'],
  additionalProperties: false,
};

export function worstFirst<Found extends CriticIssue>(issues: readonly Found[]): Found[] {
  return issues.toSorted(
    (one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity),
  );
}

const MAX_QUOTES_CHECKED = 100;

/** Keeps a critic's worst issues. A quote that is not in the work is dropped, and its issue is then at most major. */
export function checkQuotes(
  findings: readonly CriticIssue[],
  { subject, answer }: CritiqueRequest,
): CriticIssue[] {
  // A critic may quote several lines of a diff with or without their signs.
  const texts = (subject === 'diff' ? [answer, answer.replace(/^[+-]/gm, '')] : [answer]).map(normalizeQuote);
  const checked = worstFirst(findings)
    .slice(0, MAX_QUOTES_CHECKED)
    .map((finding): CriticIssue => {
      const { quote, ...unquoted } = finding;
      if (quote === undefined) return finding;
      const words = normalizeQuote(quote);
      if (words && texts.some((text) => text.includes(words))) return finding;
      return { ...unquoted, severity: finding.severity === 'critical' ? 'major' : finding.severity };
    });
  return worstFirst(checked).slice(0, MAX_ISSUES);
}

/** Removes what a model may change when it copies text: spacing, case, width, emphasis and quotation marks. */
function normalizeQuote(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cc}`"'‘’“”「」]+|\*\*/gu, '');
}
