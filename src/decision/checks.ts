import type { QualityCheck } from '../score/checker.ts';
import type { Check, CheckCause } from './decision.ts';

/** The rule of the issue that one of a review's checkers raises by failing. */
export const FAILED_CHECKER = 'failed-checker';

/** What a checker found, as a decision holds it. */
export function checkOf({ name, status, score, reason }: QualityCheck): Check {
  return { name, status, score: status === 'skip' ? null : score, reason, cached: false, durationMs: 0 };
}

export function passedCheck(name: string): Check {
  return { name, status: 'pass', score: 1, reason: 'passed', cached: false, durationMs: 0 };
}

export function failedCheck(name: string, reason: string): Check {
  return { ...passedCheck(name), status: 'fail', score: 0, reason };
}

export function skippedCheck(name: string, reason = 'was not run', cause: CheckCause = 'not-run'): Check {
  return { ...passedCheck(name), status: 'skip', score: null, reason, cause };
}
