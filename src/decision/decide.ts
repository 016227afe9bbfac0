import type { BlockCause, Decision, IntegrityPolicy, Issue, Outcome } from './decision.ts';
import type { Evidence } from './evidence.ts';
import { isHandOver } from './hand-over.ts';

/** Critics' scores at or below this block whatever the issues. */
const GREY_ZONE_FLOOR = 30;

/** The part of the evidence that decides. */
export type Grounds = Pick<Evidence, 'failures' | 'gaps' | 'issues' | 'grade' | 'phase' | 'passReason'>;

export interface Policy {
  scoreThreshold: number;
  maxIssues: number;
  approvals: boolean;
  approvalPhases: readonly string[];
  maxConsecutiveBlocks: number;
  integrity: IntegrityPolicy;
}

export interface History {
  /** Absent where nothing is ever released. */
  consecutiveBlocks?: number;
  /** The agent was sent back by a gate, and stopped without a further edit. */
  hasGivenUp?: boolean;
  /** Whether there is an agent that has not yet been sent back over a weakened check. */
  canSendBack?: boolean;
  /** A person is approving this very change, so the issues that they approved no longer count as remaining. */
  isBeingApproved?: boolean;
}

export type Ruling = Pick<Decision, 'outcome' | 'reason' | 'blockedBy'>;

export const DEFAULT_POLICY: Policy = {
  scoreThreshold: 60,
  maxIssues: 2,
  approvals: true,
  approvalPhases: ['phase_1_arch'],
  maxConsecutiveBlocks: 3,
  integrity: 'approval',
};

/** Turns evidence and a session's history into an outcome. No other function chooses one. */
export function decide(evidence: Grounds, policy: Policy = DEFAULT_POLICY, history: History = {}): Ruling {
  const ruling = firstRuleThatApplies(evidence, policy, history);
  if (ruling.outcome !== 'block') return ruling;
  const release = (words: string): Ruling => ({
    ...ruling,
    outcome: 'released',
    reason: `${words}: ${ruling.reason}`,
  });
  const { hasGivenUp, consecutiveBlocks: blocks } = history;
  if (hasGivenUp) return release('released, as the agent stopped without a further edit');
  if (blocks !== undefined && blocks >= policy.maxConsecutiveBlocks)
    return release(`released after ${blocks} blocks in a row`);
  return ruling;
}

/** Whether work with this ruling goes through as it is. */
export function isAccepted({ outcome }: Ruling): boolean {
  return outcome === 'pass' || outcome === 'suggest';
}

/** Whether an issue is a weakened check. A minor one of that source is only listed: it stops nothing and asks nobody. */
export function isWeakening({ source, severity }: Issue): boolean {
  return source === 'integrity' && severity !== 'minor';
}

// A reason goes to the audit file, so it never repeats a critic's words.
function firstRuleThatApplies(evidence: Grounds, policy: Policy, history: History): Ruling {
  const { failures, gaps, grade, phase } = evidence;
  const issues = evidence.issues.filter(({ source }) => source !== 'integrity');
  const weakened = evidence.issues.find((issue) => isWeakening(issue) && !issue.approved);
  const critical = issues.find(({ severity }) => severity === 'critical');
  const serious = issues.filter(({ severity }) => severity !== 'minor');
  const rule = (outcome: Outcome, reason: string): Ruling => ({ outcome, reason });
  const block = (blockedBy: BlockCause, reason: string): Ruling => ({ outcome: 'block', reason, blockedBy });

  const handOver = issues.find(isHandOver);
  if (handOver) return rule('approval', handOver.message);
  if (failures.length > 0) return block('failure', failures.join('; '));
  if (
    weakened &&
    (policy.integrity === 'block' || (policy.integrity === 'approval' && history.canSendBack))
  ) {
    return block('weakened-check', `a check was weakened: ${weakened.message}`);
  }

  if (critical) return block('critical-issue', `${critical.source} found a critical issue`);
  if (grade && grade.score < policy.scoreThreshold) {
    const onlyMinor = issues.length > 0 && serious.length === 0;
    const inGreyZone = grade.by === 'critics' && grade.score > GREY_ZONE_FLOOR && onlyMinor;
    if (!inGreyZone) return block('score', `the score of ${grade.score} is under ${policy.scoreThreshold}`);
  }

  if (gaps.length > 0) return rule('unverified', gaps.join('; '));
  if (weakened && policy.integrity === 'approval')
    return rule('approval', `a check was weakened: ${weakened.message}`);

  // Nobody is asked twice about the same issue.
  const unasked = issues.filter(({ approved }) => !approved);
  const ask = policy.approvals ? 'approval' : 'suggest';
  if (serious.length > policy.maxIssues && serious.some(({ approved }) => !approved)) {
    return rule(ask, `${serious.length} issues are above minor`);
  }
  if (unasked.length > 0 && grade?.score === 100) return rule(ask, 'a perfect score came with issues');
  if (unasked.length > 0 && phase && policy.approvalPhases.includes(phase)) {
    return rule(ask, `issues were found in ${phase}`);
  }

  const counted = policy.integrity === 'off' ? issues : evidence.issues;
  const remaining = counted.filter(({ approved }) => !(approved && history.isBeingApproved)).length;
  if (remaining === 0) {
    const excuse = counted.length > 0 ? ', apart from the issues that a person approved' : '';
    return rule('pass', (evidence.passReason ?? 'every check passed') + excuse);
  }
  return rule('suggest', remaining === 1 ? 'one issue remains' : `${remaining} issues remain`);
}
