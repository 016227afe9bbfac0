import type { CritiqueRequest } from './critique-request.ts';
import { type Finding, MAX_ISSUES, worstFirst } from './verdict.ts';

const MAX_QUOTES_CHECKED = 100;

/** The worst of a critic's findings. One whose quote is not in the work loses it, and cannot be critical. */
export function checkQuotes(findings: readonly Finding[], { subject, answer }: CritiqueRequest): Finding[] {
  // A critic may quote several lines of a diff with or without their signs.
  const texts = (subject === 'diff' ? [answer, answer.replace(/^[+-]/gm, '')] : [answer]).map(bare);
  const checked = worstFirst(findings)
    .slice(0, MAX_QUOTES_CHECKED)
    .map((finding): Finding => {
      const { quote, ...unquoted } = finding;
      if (quote === undefined) return finding;
      const words = bare(quote);
      if (words && texts.some((text) => text.includes(words))) return finding;
      return { ...unquoted, severity: finding.severity === 'critical' ? 'major' : finding.severity };
    });
  return worstFirst(checked).slice(0, MAX_ISSUES);
}

/** Without what a model changes in copying: spacing, case, width, emphasis and quotation marks. */
function bare(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cc}`"'‘’“”「」]+|\*\*/gu, '');
}
