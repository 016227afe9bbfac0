import { QgateError } from '../errors.ts';
import { skippedCheck } from './checks.ts';
import type { Check, Decision, IntegrityPolicy, Issue, NoteCause } from './decision.ts';

/** Something that the person should know, and that has no bearing on the outcome. */
export interface Note {
  cause: NoteCause;
  text: string;
}

/** The git trees between which a change was judged. */
export interface TestedChange {
  root: string;
  base: string;
  /** The exact tree on which the gates ran. */
  tree: string;
}

/** A failure of a gate, in the words in which a person would be asked to accept it. */
export interface Failing {
  /** The gate's key in the store. */
  gate: string;
  /** The working tree in which it fails. */
  root: string | null;
  issue: Issue;
}

/** Another session's turn that no stop has ended, and whose work lies in a change's base. */
export interface UnstoppedTurn {
  /** The host and the session. */
  key: string;
  folder: string;
  startedAtMs: number;
  /** The tree that it started from. */
  base: string;
}

/** All that the stages found. It is plain JSON, since a hook keeps it from one stop to the next. */
export interface Evidence {
  checks: Check[];
  /** Each required check that failed, in words. */
  failures: string[];
  /** Each thing that had to be checked and could not be, in words. */
  gaps: string[];
  /** Those whose source is `integrity` are weakened checks. */
  issues: Issue[];
  notes: Note[];
  /** One for each working tree whose change has a base. */
  changes: TestedChange[];

  /** These become issues only if the agent hands over. */
  failing?: Failing[];
  /** For a hook: the turns in whose work no one has looked for weakened checks. */
  unstopped?: UnstoppedTurn[];
  /** The ids of the tests behind the `stopped-test` issues. */
  stoppedTests?: string[];
  /** The base of the oldest rejected work that still stands. A request shows the diff from there. */
  rejectedSince?: string;
  /** For the critics of a diff: the tests that it turned green, and what it seems to do for them. */
  facts?: string[];
  /** How a weakened check is treated, where several configurations have a say. */
  integrity?: IntegrityPolicy;
  /** The score of an answer or a diff, from 0 to 100. */
  grade?: { score: number; by: 'critics' | 'heuristics' };
  /** The decision's score, where it is not the mean of the checks. */
  score?: number | null;
  phase?: string | null;
  review?: Pick<Decision, 'reviewer' | 'degraded' | 'cost'>;
  /** What a pass says, where "every check passed" would be untrue. */
  passReason?: string;
}

export const NO_EVIDENCE: Evidence = {
  checks: [],
  failures: [],
  gaps: [],
  issues: [],
  notes: [],
  changes: [],
};

/** The evidence of two steps. The later one's score and reviewer stand. */
export function combine<Found extends Evidence>(first: Found, then: Partial<Evidence>): Found {
  return {
    ...first,
    ...then,
    checks: [...first.checks, ...(then.checks ?? [])],
    failures: [...first.failures, ...(then.failures ?? [])],
    gaps: [...first.gaps, ...(then.gaps ?? [])],
    issues: [...first.issues, ...(then.issues ?? [])],
    notes: [...first.notes, ...(then.notes ?? [])],
    changes: [...first.changes, ...(then.changes ?? [])],
    failing: [...(first.failing ?? []), ...(then.failing ?? [])],
    unstopped: [...(first.unstopped ?? []), ...(then.unstopped ?? [])],
  };
}

/** Whether a check neither vouches for a change nor counts against it. */
export function isGap({ cause }: Check): boolean {
  return cause === 'inconclusive' || cause === 'busy' || cause === 'left-red';
}

/** The evidence of required checks. If the signal has cut them short, that is a gap. */
export function evidenceOf(checks: Check[], signal?: AbortSignal): Evidence {
  const describe = ({ name, reason }: Check) => `${name} ${reason}`;
  const failures = checks.filter(({ status }) => status === 'fail').map(describe);
  const gaps = checks.filter(isGap).map(describe);
  if (signal?.aborted)
    gaps.push(signal.reason instanceof QgateError ? signal.reason.message : 'qgate was interrupted');
  return { ...NO_EVIDENCE, checks, failures, gaps };
}

/** The evidence of work that was not checked at all, with the gates that would have judged it. */
export function notChecked(why: string, gates: readonly { name: string }[] = []): Evidence {
  return { ...NO_EVIDENCE, checks: gates.map(({ name }) => skippedCheck(name)), gaps: [why] };
}

export function notesOf(cause: NoteCause, ...texts: string[]): Note[] {
  return texts.map((text) => ({ cause, text }));
}
