import { decide, isAccepted } from '../../decision/decide.ts';
import { type Measurements, rememberMeasurements, tightenBaselines } from '../../gates/baseline/baselines.ts';
import { listPaths } from '../../git/raw-path.ts';
import type { Guard } from '../../guard/guard.ts';
import { combine, type Findings } from '../../pipeline/evidence.ts';
import type { Job } from '../../pipeline/job.ts';
import { examineDiff } from '../../pipeline/stages/critics.ts';
import { notChecked, runProjectGates } from '../../pipeline/stages/gates.ts';
import { checkIntegrity } from '../../pipeline/stages/integrity.ts';
import { policyFor } from '../../review/review-policy.ts';
import { Candidate, REWRITTEN } from '../../workspace/guarded-workspace.ts';
import { acceptChange, checkParkable } from './accept-change.ts';
import { type Assignment, EMPTY_CHANGE } from './assignment.ts';
import type { Ending } from './conclude-change.ts';
import type { Start } from './measure-start.ts';
import { Repairs } from './repairs.ts';

/** Enough for a gate, a challenge and a commit hook to change the files once each. */
const MOST_ROUNDS = 4;

/** A change in a guarded tree. One that a person has approved needs only its gates. */
export type Change = { start: Start } & (
  | Assignment
  | (Pick<Assignment, 'gates' | 'task' | 'allowDirty'> & { isApproved: true })
);

/** What every round works on. */
interface Hearing {
  job: Job;
  change: Change;
  guard: Guard;
  candidate: Candidate;
  /** Null for an approved change, which stands or falls as it is. */
  repairs: Repairs | null;
}

/**
 * Judges what is in the tree, and commits it if it is accepted. What is committed is what the gates saw:
 * when a gate, a challenged agent or a commit hook rewrites a file, they run again.
 */
export async function judgeChange(job: Job, change: Change, guard: Guard): Promise<Ending> {
  const candidate = new Candidate(guard);
  if (candidate.isEmpty) return notChecked(change.gates, EMPTY_CHANGE);
  const repairs = 'isApproved' in change ? null : new Repairs(job, change, candidate);

  for (let round = 1; round <= MOST_ROUNDS; round++) {
    const ending = await judgeRound({ job, change, guard, candidate, repairs });
    if (ending !== REWRITTEN) return combine(ending, { notes: candidate.notes() });
  }
  return notChecked(
    change.gates,
    `a gate or a commit hook keeps rewriting ${listPaths(candidate.rewritten)}; ` +
      'make it leave them alone, or have git ignore them',
  );
}

/** Gates, then scrutiny, then the commit. Each step may end the run, or find that its files have changed. */
async function judgeRound(hearing: Hearing): Promise<Ending | typeof REWRITTEN> {
  const { job, change, guard, candidate, repairs } = hearing;

  const { findings: gated, measurements } = await runProjectGates(job, change.gates, {
    fixes: repairs?.takeFixes(),
    pastOf: ({ name }) => change.start.get(name),
    stopAtRed: true,
  });
  candidate.catchUp();
  if (!isAccepted(decide(gated))) return gated;
  if (candidate.isEmpty) return combine(gated, { gaps: ['the fixes undid the whole change'] });
  if (candidate.wasRewritten) return REWRITTEN;

  const findings = 'isApproved' in change ? gated : await scrutinize(hearing, gated, measurements);
  if (findings === REWRITTEN) return REWRITTEN;
  const ruling = decide(findings, policyFor(job.config));
  if (ruling.outcome === 'approval') return combine(findings, checkParkable(job, guard));
  if (!isAccepted(ruling)) return findings;

  const ending = await acceptChange(job, change, guard, candidate);
  if (ending === REWRITTEN) return REWRITTEN;
  if (!ending.failures) {
    // The next run starts from here.
    rememberMeasurements(job, change.gates, measurements, candidate.tree);
    tightenBaselines(job, measurements);
  }
  return combine(findings, ending);
}

/** Adds what green gates cannot show: checks that were weakened, and what the critics make of the diff. */
async function scrutinize(
  { job, change, guard, candidate, repairs }: Hearing,
  gated: Findings,
  measurements: Measurements,
): Promise<Findings | typeof REWRITTEN> {
  const policy = policyFor(job.config);
  const issues = checkIntegrity(job, {
    fromTree: guard.startTree,
    toTree: candidate.tree,
    gates: change.gates,
    pastOf: ({ name }) => change.start.get(name),
    measurements,
  });
  const findings = combine(gated, { issues });

  if (policy.integrity === 'approval' && findings.issues.length > 0) {
    await repairs?.challenge(findings.issues);
    if (candidate.wasRewritten) return REWRITTEN;
  }
  if (!job.config.review?.diff || decide(findings, policy).outcome === 'block') return findings;
  return combine(findings, await examineDiff(job, change.task, candidate.diff()));
}
