import { existsSync } from 'node:fs';
import type { Approval } from '../decision/approval.ts';
import type { Issue } from '../decision/decision.ts';
import type { Failing } from '../decision/evidence.ts';
import type { Failure } from '../gates/baseline/assess.ts';
import { identityOf, issueOfFailure } from '../gates/baseline/failure-issue.ts';
import { type Baseline, type GateRun, hasFailed, matchById } from '../gates/baseline/gate-run.ts';
import type { LeftRed } from '../gates/baseline/left-red.ts';
import { gateKey, type ProjectGate } from '../gates/project-gate.ts';
import type { Store } from '../store/store.ts';
import { groupBy } from '../util/collections.ts';

/**
 * A failure that a request lists. A person may answer on another machine, so this one keeps its own list, and looks
 * the answers up when the gate is next red.
 */
interface HandedOver extends Pick<Failing, 'root'> {
  id: string;
  session: string;
  atMs: number;
  answer?: 'approved' | 'rejected';
}

/** By `gateKey`. */
const handedOverIn = (store: Store) => store.records<HandedOver[]>('handed-over', null);

export function noteHandedOver(store: Store, failing: readonly Failing[], { session, at }: Approval): void {
  for (const [gate, group] of groupBy(failing, (each) => each.gate)) {
    const added = group.map(({ root, issue }) => ({
      id: identityOf(issue),
      root,
      session,
      atMs: Date.parse(at),
    }));
    const others = matchById(handedOverIn(store).get(gate) ?? [], added).unmatched;
    handedOverIn(store).set(gate, [...others, ...added]);
  }
}

/** Forgets what no longer fails where it was handed over. If it fails again, that is a new failure. */
export function forgetMended(store: Store, gate: ProjectGate, run: GateRun): void {
  const listed = handedOverIn(store).get(gateKey(gate));
  if (!listed || run.invalidReason || (run.exitCode !== 0 && run.incompleteReason)) return;
  const failures = run.exitCode === 0 ? failuresIn(run) : [...failuresIn(run), undefined];
  const failing = new Set(failures.map((failure) => identityOf(issueOfFailure(gate, failure))));
  const isElsewhere = ({ root }: HandedOver) =>
    root !== null && root !== gate.project.root && existsSync(root);
  const kept = listed.filter((each) => failing.has(each.id) || isElsewhere(each));
  if (kept.length > 0) handedOverIn(store).set(gateKey(gate), kept);
  else handedOverIn(store).delete(gateKey(gate));
}

/** The failures of a run that a person has accepted, earlier or by the request that is being applied. */
export async function findAccepted(
  store: Store,
  gate: ProjectGate,
  run: GateRun,
  approved: readonly Issue[] = [],
): Promise<Failure[]> {
  const earlier = await answered(store, gate, 'approved');
  const now = matchById(
    approved.map((issue) => ({ id: identityOf(issue) })),
    earlier,
  ).unmatched;
  if (earlier.length + now.length === 0) return [];
  const named = failuresIn(run).map((failure) => ({
    failure,
    id: identityOf(issueOfFailure(gate, failure)),
  }));
  return matchById(named, [...earlier, ...now]).matched.map(({ failure }) => failure);
}

/** A baseline that knows these failures too, as they are in the run at hand. */
export function withAccepted(
  baseline: Baseline,
  accepted: readonly Failure[],
  { exitCode }: GateRun,
): Baseline {
  const tests = accepted.filter((failure) => 'status' in failure);
  const findings = accepted.filter((failure) => 'level' in failure);
  return {
    ...baseline,
    exitCode: baseline.exitCode || exitCode,
    tests: [...matchById(baseline.tests ?? [], tests).unmatched, ...tests],
    findings: [...matchById(baseline.findings ?? [], findings).unmatched, ...findings],
  };
}

/** What a person has rejected is put to the agent in every turn, until it is fixed. */
export async function withoutRejected(store: Store, gate: ProjectGate, left: LeftRed): Promise<LeftRed> {
  const rejected = new Set((await answered(store, gate, 'rejected')).map(({ id }) => id));
  const isRejected = (failure?: Failure) => rejected.has(identityOf(issueOfFailure(gate, failure)));
  const failures = left.failures.filter((failure) => !isRejected(failure));
  return { ...left, failures, symptom: isRejected() ? undefined : left.symptom };
}

function failuresIn({ tests = [], findings = [] }: GateRun): Failure[] {
  return [...tests.filter(hasFailed), ...findings];
}

async function answered(
  store: Store,
  gate: ProjectGate,
  answer: HandedOver['answer'],
): Promise<HandedOver[]> {
  const listed = handedOverIn(store).get(gateKey(gate)) ?? [];
  const waiting = listed.filter((each) => !each.answer);
  for (const [session, group] of groupBy(waiting, (each) => each.session)) {
    // With the store down, a request counts as unanswered.
    const requests = await store.approvals.summaries({ session }).catch(() => []);
    for (const each of group) {
      const status = requests.findLast(
        ({ at, issues }) =>
          Date.parse(at) >= each.atMs && issues.some((issue) => identityOf(issue) === each.id),
      )?.status;
      if (status === 'approved' || status === 'rejected') each.answer = status;
    }
  }
  if (waiting.some((each) => each.answer)) handedOverIn(store).set(gateKey(gate), listed);
  return listed.filter((each) => each.answer === answer);
}
