import type { Decision, Issue, Language, Severity } from '../decision/decision.ts';
import { placeToShow, withoutRepeats } from '../decision/show-issues.ts';
import { plainText } from '../process/plain-text.ts';

const RULE = '\n\n---\n\n';

interface Wording {
  blocked: (score: number | null) => string;
  original: string;
  released: string;
  approval: (id: string) => string;
  unfiled: string;
  suggestions: string;
  unverified: string;
  budget: string;
  modelError: string;
  fix: string;
  severities: Record<Severity, string>;
}

const WORDING: Record<Language, Wording> = {
  en: {
    blocked: (score) => `qgate blocked this answer${score === null ? '' : ` (score ${score} of 100)`}.`,
    original: 'The original answer follows, unchanged.',
    released:
      'qgate warning: this work did not pass its checks. It is released only so that the agent does not loop.',
    approval: (id) =>
      `qgate: this work needs your approval. Run \`qgate approve ${id}\` or \`qgate reject ${id}\`.`,
    unfiled: 'qgate: this work needs your attention, and the request could not be stored.',
    suggestions: 'qgate suggests:',
    unverified: 'qgate: checking was incomplete, so this work is unverified.',
    budget: 'qgate: the review budget is spent or unavailable, so only heuristics checked this answer.',
    modelError: 'qgate: the review is incomplete, since not every critic answered.',
    fix: 'Fix: ',
    severities: { critical: 'critical', major: 'major', minor: 'minor' },
  },
  zh: {
    blocked: (score) => `qgate 已拦截此回答${score === null ? '' : `（得分 ${score}，满分 100）`}。`,
    original: '以下是未经改动的原始回答。',
    released: 'qgate 警告：此结果未通过检查，仅为避免反复拦截而放行。',
    approval: (id) => `qgate：此结果需要你审批。请运行 \`qgate approve ${id}\` 或 \`qgate reject ${id}\`。`,
    unfiled: 'qgate：此结果需要你过目，但审批请求未能保存。',
    suggestions: 'qgate 建议：',
    unverified: 'qgate：检查未完成，此结果未经验证。',
    budget: 'qgate：评审预算已用完或不可用，此回答只经过启发式检查。',
    modelError: 'qgate：部分评审者没有给出结果，评审不完整。',
    fix: '修改建议：',
    severities: { critical: '严重', major: '主要', minor: '次要' },
  },
};

type NoticeFacts = Pick<Decision, 'outcome' | 'enforced' | 'score' | 'issues' | 'degraded' | 'approval'>;

/** What to show the person: the answer, byte for byte, after a block's header or before any notice. */
export function annotate(
  answer: string,
  decision: NoticeFacts,
  language: Language,
  notice = noticeFor(decision, language),
): string {
  if (notice === '') return answer;
  return decision.outcome === 'block'
    ? `${notice}\n\n${WORDING[language].original}${RULE}${answer}`
    : answer + RULE + notice;
}

/** What qgate has to say about an answer; empty if nothing. `problems` are its failures and gaps, in words. */
export function noticeFor(
  { outcome, enforced, score, issues, degraded, approval }: NoticeFacts,
  language: Language,
  problems: readonly string[] = [],
): string {
  if (!enforced) return '';
  const words = WORDING[language];
  const headline = {
    pass: '',
    suggest: words.suggestions,
    approval: approval ? words.approval(approval) : words.unfiled,
    block: words.blocked(score),
    released: words.released,
    unverified: words.unverified,
  }[outcome];
  return [
    headline,
    [
      ...problems.map((problem) => `- ${plainText(problem)}`),
      ...withoutRepeats(issues).map((issue) => describeIssue(issue, language)),
    ].join('\n'),
    approval && outcome !== 'approval' && words.approval(approval),
    degraded === 'budget' && words.budget,
    degraded === 'model-error' && outcome !== 'unverified' && words.modelError,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** One line of a list, whatever line ends or control codes a model put in it. */
export function describeIssue(issue: Issue, language: Language): string {
  const { source, severity, message, quote, fix } = issue;
  const words = WORDING[language];
  const place = placeToShow(issue);
  // A heuristic's message is fixed, so only its quote says what to mend.
  const found = source === 'heuristics' && quote ? ` (${quote})` : '';
  const text = `${place && `${place}: `}${message}${found}${fix ? ` ${words.fix}${fix}` : ''}`;
  return `- [${words.severities[severity]}] ${plainText(text).replace(/\s+/g, ' ')}`;
}
