import type { Findings } from '../../pipeline/evidence.ts';
import type { Frame } from '../../review/frame-turn.ts';
import type { Store } from '../../store/store.ts';
import { DAY_MS } from '../../util/time.ts';
import type { TreeManifest } from '../../workspace/tree-manifest.ts';

const WEEK_MS = 7 * DAY_MS;

/** Fingerprints by project folder. Null is a tree that git cannot read, or that was not seen in time. */
export type Prints = Record<string, string | null>;

/** What a run of the gates found, and the trees as it left them. */
export interface Gated {
  prints: Prints;
  findings: Findings;
}

/** What a session's hooks know of its current turn. Each hook is a new process. */
export interface TurnState {
  /** The trees as they were before the work that no stop has judged yet. */
  start: Prints;
  /** What those trees held, each with its fingerprint, to find weakened checks by. */
  sketches?: Record<string, TreeManifest & { print: string }>;
  /** A baseline made later than this is not the one that the agent began with. */
  startedAtMs?: number;
  /** Whether the agent has been sent back over a weakened check. */
  wasChallenged?: boolean;
  /** Whether a stop has yet to end this turn. */
  isOpen: boolean;
  /** The question, if its answer is to be reviewed. */
  question?: Frame & { prompt: string };
  /** The latest answer, from a host that gives it ahead of the stop. */
  answer?: string;
  /** How much of a cumulative answer earlier stops have seen. */
  seenCharacters?: number;
  /** The last run of the gates in this turn. */
  gated?: Gated;
  /** What the agent was last sent back with. */
  feedbackHeadline?: string;
  /** The command line of the hook that sent it back. */
  sentBackBy?: string;
}

export const turnStates = (store: Store) => store.records<TurnState>('turn', WEEK_MS);
