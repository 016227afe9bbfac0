import type { Check } from '../../decision/decision.ts';
import type { Evidence } from '../../decision/evidence.ts';
import type { Critic } from './critics.ts';

interface Requirements {
  critics: readonly Critic[];
  scoreThreshold: number;
  /** Whether more than half of the critics must have answered. */
  requireCritics?: boolean;
}

/** Adds what `required` and `requireCritics` make of the critics' checks. */
export function applyRequirements(
  evidence: Evidence,
  { critics, scoreThreshold, requireCritics }: Requirements,
): Evidence {
  const isRequired = (check: Check) => critics.some(({ name, required }) => required && name === check.name);
  const pointsOf = ({ score }: Check) => Math.round((score ?? 0) * 10_000) / 100;
  const answered = evidence.checks.filter(({ score }) => score !== null);
  // A review in which no critic answered has its gap already.
  if (answered.length === 0) return evidence;

  const tooLow = answered.filter((check) => isRequired(check) && pointsOf(check) < scoreThreshold);
  const missing = evidence.checks.filter((check) => isRequired(check) && check.score === null);
  const areTooFew = requireCritics && answered.length <= critics.length / 2;
  return {
    ...evidence,
    checks: evidence.checks.map((check) => (tooLow.includes(check) ? { ...check, status: 'fail' } : check)),
    failures: tooLow.map(
      (check) => `the required critic ${check.name} scored ${pointsOf(check)}, under ${scoreThreshold}`,
    ),
    gaps: [
      ...evidence.gaps,
      ...missing.map(({ name, reason }) => `the required critic ${name} failed: ${reason}`),
      ...(areTooFew
        ? [`critics are required, but only ${answered.length} of ${critics.length} answered`]
        : []),
    ],
  };
}
