export { type AgentAnswer, type RunAgentOptions, runAgent } from './agents/run-agent.ts';
export type { Approval } from './decision/approval.ts';
export type { Check, Decision, Issue, Outcome } from './decision/decision.ts';
export { AgentError, ConfigError, GateError, GuardError } from './errors.ts';
export type { Gate, GateEvent, GateResult, RunGatesOptions } from './gates/gate.ts';
export { type LoadGatesOptions, loadGates, mergeGates } from './gates/load-gates.ts';
export { gateChecker, runGate, runGates } from './gates/run/run-gates.ts';
export type { Attempt } from './guard/attempts/attempts.ts';
export {
  captureBaseline,
  gitCommitAll,
  type SelfModGuardOptions,
  type SelfModGuardResult,
  type Verdict,
  withSelfModGuard,
} from './guard/self-mod-guard.ts';
export { isDryRun } from './process/environment.ts';
export { type ReadReportOptions, readReport } from './reports/read-report.ts';
export type {
  CoverageReport,
  Finding,
  FindingReport,
  Report,
  TestReport,
  TestResult,
} from './reports/report.ts';
export type { CheckedAnswer } from './review/checkers/answer-checker.ts';
export { createJsonSchemaChecker } from './review/checkers/json-schema.ts';
export { createLanguageChecker } from './review/checkers/language.ts';
export { createLengthChecker } from './review/checkers/length.ts';
export { createPatternChecker } from './review/checkers/pattern.ts';
export { createSecretsChecker } from './review/checkers/secrets.ts';
export * from './score/index.ts';
export { createReviewer, type Reviewer, type ReviewerOptions } from './workflows/review/create-reviewer.ts';
export type { AnswerDecision, ReviewRequest } from './workflows/review/review-answer.ts';
export type { ReviseRequest, Revision } from './workflows/review/revise-answer.ts';
