import type { Evidence } from '../decision/decide.ts';
import type { Check, Decision } from '../decision/decision.ts';

/** Evidence, with the checks that it came from and whatever else the decision should say. */
export interface Findings extends Evidence {
  checks: Check[];
  notes?: string[];
  review?: Pick<Decision, 'reviewer' | 'degraded' | 'cost'>;
}

export const NOTHING_FOUND: Findings = { checks: [], failures: [], gaps: [], issues: [] };

/** The findings of two steps. The later one's score and reviewer stand. */
export function combine<Found extends Findings>(first: Found, then: Partial<Findings>): Found {
  return {
    ...first,
    ...then,
    checks: [...first.checks, ...(then.checks ?? [])],
    failures: [...first.failures, ...(then.failures ?? [])],
    gaps: [...first.gaps, ...(then.gaps ?? [])],
    issues: [...first.issues, ...(then.issues ?? [])],
    notes: [...(first.notes ?? []), ...(then.notes ?? [])],
  };
}

/** The part of a decision that findings fill in. */
export function detailsOf({ checks, issues, notes = [], review, grade }: Findings): Partial<Decision> {
  return { checks, issues: [...issues], notes, ...review, ...(review && { score: grade?.score ?? null }) };
}
