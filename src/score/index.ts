export { type Aggregate, QUALITY_AGGREGATE, qualityAggregateScore } from './aggregate.ts';
export { type ActionRequest, type ActionRuling, ApprovalGate, type ApprovalPolicy } from './approval-gate.ts';
export {
  createDurationChecker,
  createLintPassChecker,
  createProtagonistChecker,
  createThresholdChecker,
} from './built-in-checkers.ts';
export {
  type Checker,
  type CheckerVerdict,
  QUALITY_CHECK_RESULT,
  type QualityCheck,
  validateQualityChecker,
} from './checker.ts';
export {
  type QualityCheckOptions,
  QualityGate,
  type QualityGateOptions,
  type QualityResult,
} from './quality-gate.ts';
export {
  type DebateResolution,
  type DebateReview,
  resolveConflictingVerdicts,
} from './resolve-conflicting-verdicts.ts';
