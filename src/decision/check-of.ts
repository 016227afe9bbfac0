import type { QualityCheck } from '../score/checker.ts';
import type { Check } from './decision.ts';

/** What a checker found, as a decision holds it. */
export function checkOf({ name, status, score, reason }: QualityCheck): Check {
  return { name, status, score: status === 'skip' ? null : score, reason, cached: false, durationMs: 0 };
}
