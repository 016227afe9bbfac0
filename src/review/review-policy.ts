import type { Config } from '../config/config.ts';
import { DEFAULT_POLICY, type Policy } from '../decision/decide.ts';
import type { TaskType } from '../decision/decision.ts';

type ScoreLimits = Pick<Policy, 'scoreThreshold' | 'maxIssues'>;

export interface Budget {
  maxReviews: number;
  maxUsd: number;
  maxUsdPerDay: number;
}

interface Preset extends Partial<Policy> {
  budget?: Budget;
  byType?: Partial<Record<TaskType, ScoreLimits>>;
}

const DEFAULT_BUDGET: Budget = { maxReviews: 20, maxUsd: 2, maxUsdPerDay: 20 };

const PRESETS: Record<'initial' | 'stable' | 'mature', Preset> = {
  initial: { scoreThreshold: 50, approvals: false },
  stable: {},
  mature: {
    byType: {
      CODE_REVIEW: { scoreThreshold: 55, maxIssues: 3 },
      ARCH_DESIGN: { scoreThreshold: 70, maxIssues: 1 },
    },
    // Long sessions are the ones that run out, so the session limits rise and the daily limit stays.
    budget: { maxReviews: 40, maxUsd: 4, maxUsdPerDay: 20 },
  },
};

type PolicySettings = Pick<Config, 'mode' | 'review' | 'integrity'>;

/** The rules for a type of task. What the person wrote wins over the preset, and the particular over the general. */
export function policyFor(
  { review = {}, integrity }: PolicySettings,
  taskType: TaskType = 'GENERAL',
): Policy {
  const { byType, budget: _, ...general } = PRESETS[review.preset ?? 'stable'];
  const preset = { ...DEFAULT_POLICY, ...general, ...byType?.[taskType] };
  const written = { ...review.convergence, ...review.convergence?.taskTypeOverride?.[taskType] };
  return {
    ...preset,
    scoreThreshold: written.scoreThreshold ?? preset.scoreThreshold,
    maxIssues: written.maxIssues ?? preset.maxIssues,
    integrity: integrity ?? preset.integrity,
    approvals: review.approvals ?? preset.approvals,
    approvalPhases: review.approvalPhases ?? preset.approvalPhases,
    maxConsecutiveBlocks: review.maxConsecutiveBlocks ?? preset.maxConsecutiveBlocks,
  };
}

export function budgetFor({ review = {} }: PolicySettings): Budget {
  return { ...DEFAULT_BUDGET, ...PRESETS[review.preset ?? 'stable'].budget, ...review.budget };
}
