import type { Decision, Outcome } from '../decision/decision.ts';

/** Bad usage, configuration or input. */
export const EXIT_REFUSED = 2;

const BY_OUTCOME: Record<Outcome, number> = {
  pass: 0,
  suggest: 0,
  block: 1,
  approval: 3,
  released: 4,
  unverified: 4,
};

export function exitCodeOf({ outcome, enforced }: Decision): number {
  return enforced ? BY_OUTCOME[outcome] : 0;
}
