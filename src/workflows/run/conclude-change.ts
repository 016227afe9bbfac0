import { decide, isAccepted } from '../../decision/decide.ts';
import { messageOf } from '../../errors.ts';
import type { Guard } from '../../guard/guard.ts';
import { combine, type Findings } from '../../pipeline/evidence.ts';
import type { Job } from '../../pipeline/job.ts';
import { notChecked, type ProjectGate } from '../../pipeline/stages/gates.ts';
import { policyFor } from '../../review/review-policy.ts';

/** What was found of a change, and where it went. */
export type Ending = Findings & { commit?: string; attempt?: string };

/** Ends a guard by what `judge` finds: the change stays if it is accepted, and is rolled back otherwise, even after a fault. */
export async function concludeChange(
  job: Job,
  guard: Guard,
  gates: ProjectGate[],
  judge: () => Promise<Ending>,
): Promise<Ending> {
  const ending: Ending = await judge().catch((error) =>
    notChecked(gates, `the change could not be checked: ${messageOf(error)}`),
  );
  const ruling = decide(ending, policyFor(job.config));
  if (isAccepted(ruling)) {
    guard.release();
    return ending;
  }
  try {
    const { attempt, notes } = guard.rollBack(ruling);
    return { ...combine(ending, { notes }), attempt: attempt?.id };
  } catch (error) {
    return combine(ending, { notes: [messageOf(error)] });
  }
}
