import type { Check, Issue } from '../../decision/decision.ts';
import { resolveConflictingVerdicts, type Vote } from '../../score/resolve-conflicting-verdicts.ts';
import { isSameIssue } from '../same-issue.ts';
import type { Critic } from './critics.ts';
import type { VerdictOrCause } from './read-verdict.ts';
import { type CriticIssue, type CriticVerdict, worstFirst } from './verdict.ts';

// Where the rubric's bands for "usable" and "sound" begin.
const USABLE_SCORE = 60;
const SOUND_SCORE = 75;

/** How one critic's part in a review ended. */
export interface Opinion {
  critic: Critic;
  reply: VerdictOrCause;
  /** How much of each section it was shown. */
  maxCharacters: number;
  durationMs: number;
  /** Why its second round failed, if it did. */
  secondRoundCause?: string;
}

export function combineOpinions(opinions: readonly Opinion[]) {
  const { resolved } = resolveConflictingVerdicts(
    opinions.flatMap((opinion) => {
      const { critic, reply } = opinion;
      return 'verdict' in reply
        ? { ...reply.verdict, reviewer: critic.name, vote: voteOf(reply.verdict), opinion }
        : [];
    }),
  );
  const isOutweighed = (review?: (typeof resolved)[number]) =>
    review?._demoted && review.vote === 'REJECT' && !review.opinion.critic.required;
  const issues = resolved.flatMap((review) =>
    review.issues.map((issue) => ({
      source: review.reviewer,

      ...(isOutweighed(review) ? demote(issue) : issue),
    })),
  );
  const total = resolved.reduce((sum, { score }) => sum + score, 0);
  return {
    checks: opinions.map((opinion) =>
      toCheck(opinion, isOutweighed(resolved.find((review) => review.opinion === opinion))),
    ),
    issues: mergeIssues(issues),
    score: resolved.length > 0 ? Math.round((10 * total) / resolved.length) / 10 : null,
  };
}

/** Keeps the most severe wording of each fault, with any quote or fix that only a duplicate had. */
function mergeIssues(issues: readonly Issue[]): Issue[] {
  const merged: Issue[] = [];
  for (const issue of worstFirst(issues)) {
    const duplicate = merged.find((kept) => isSameIssue(kept, issue));
    if (duplicate) Object.assign(duplicate, { ...issue, ...duplicate });
    else merged.push({ ...issue });
  }
  return merged;
}

function voteOf({ score, issues }: CriticVerdict): Vote {
  if (score < USABLE_SCORE || issues.some(({ severity }) => severity === 'critical')) return 'REJECT';
  return score < SOUND_SCORE ? 'NEEDS_WORK' : 'APPROVE';
}

/** Lowers the severity of an outvoted critic's issue, unless it quotes the work and so has its own evidence. */
function demote(finding: CriticIssue): CriticIssue {
  if (finding.quote !== undefined) return finding;
  return { ...finding, severity: finding.severity === 'critical' ? 'major' : 'minor' };
}

function toCheck({ critic, reply, durationMs, secondRoundCause }: Opinion, isOutweighed = false): Check {
  const check = { name: critic.name, cached: false, durationMs: Math.round(durationMs) };
  if ('cause' in reply) return { ...check, status: 'skip', score: null, reason: reply.cause };
  const { score, issues } = reply.verdict;
  const reason = [
    `scored ${score} with ${issues.length} ${issues.length === 1 ? 'issue' : 'issues'}`,
    isOutweighed && 'outweighed by another critic',
    secondRoundCause && `the second round failed: ${secondRoundCause}`,
  ];
  return {
    ...check,
    status: voteOf(reply.verdict) === 'REJECT' ? 'fail' : 'pass',
    score: score / 100,
    reason: reason.filter(Boolean).join('; '),
  };
}
