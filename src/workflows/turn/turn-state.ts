import type { Texts } from '../../decision/decision.ts';
import type { Evidence } from '../../decision/evidence.ts';
import { isSameTree } from '../../gates/cache/project-fingerprint.ts';
import { turnRecords } from '../../pipeline/job.ts';
import type { TurnFrame } from '../../review/frame-turn.ts';
import type { Store } from '../../store/store.ts';
import type { TreeManifest } from '../../workspace/tree-manifest.ts';
import type { LogPosition } from './tool-log.ts';

/** Fingerprints by project folder. Null is a tree that git cannot read, or that was not seen in time. */
export type Fingerprints = Record<string, string | null>;

/** What was found of a turn's change, and the trees as the gates left them. */
export interface Evaluation {
  fingerprints: Fingerprints;
  evidence: Evidence;
  /** The files that were written after the last gate had started, and so passed none. */
  untested?: string[];
}

/** What a turn that has ended leaves for the next. */
export interface CarriedOver {
  /** Whether the next stop must check the tree even if nothing changes. */
  mustCheck?: boolean;
  /** By the top of each working tree: what the gates last ran on, if files were written after that. */
  lastTested?: Record<string, string>;
  /** If the same files are left untested again, they are taken for a gate's own output. */
  untested?: string[];
}

/** What a session's hooks know of its current turn. Each hook is a new process. */
export interface TurnState extends CarriedOver {
  /** The trees as they were before the work that no stop has judged yet. */
  start: Fingerprints;
  /** What those trees held, by project folder. The base of the change is made from it. */
  manifests?: Record<string, TreeManifest & { fingerprint?: string }>;
  /** A baseline made later than this is not the one that the agent began with. */
  startedAtMs?: number;
  wasAskedToRestoreChecks?: boolean;
  /** Where the tool log ended when that work began, if the hooks note tools. */
  toolsFrom?: LogPosition;
  /** When a stop was first let through unjudged, because a subagent was at work. */
  putOffAtMs?: number;
  /** Whether the agent has stopped, and its last subagent's stop is to end the turn. */
  isLeftToSubagent?: boolean;
  /** The start of whatever a command still running in the background goes on to write. */
  atLastStop?: TurnState;
  /** Whether a stop has yet to end this turn. */
  isOpen: boolean;
  /** What the person asked, for the record. The prompt is absent if no text is to be kept. */
  asked?: Pick<Texts, 'turn' | 'prompt'>;
  /** The question, if its answer is to be reviewed. */
  question?: TurnFrame & { prompt: string };
  /** The latest answer, from a host that gives it ahead of the stop. */
  answer?: string;
  /** How much of a cumulative answer earlier stops have seen. */
  seenCharacters?: number;
  lastEvaluation?: Evaluation;
  /** What the agent was last sent back with. */
  feedbackHeadline?: string;
  /** The command line of the hook that sent it back. */
  sentBackBy?: string;
}

/** The keys under which version 0.1.0 stored three of those fields. */
interface OlderKeys {
  sketches?: TurnState['manifests'];
  wasChallenged?: boolean;
  gated?: { prints: Fingerprints; findings: Omit<Evidence, 'notes'> & { notes?: string[] } };
}

const turnStates = turnRecords<TurnState & OlderKeys>;

export function loadTurn(store: Store, key: string): TurnState | undefined {
  const stored = turnStates(store).get(key);
  if (!stored) return undefined;
  const { sketches, wasChallenged, gated, ...turn } = stored;
  const lastEvaluation = gated && {
    fingerprints: gated.prints,
    evidence: {
      ...gated.findings,
      changes: [],
      notes: (gated.findings.notes ?? []).map((text) => ({ cause: 'autofix' as const, text })),
    },
  };
  return { manifests: sketches, wasAskedToRestoreChecks: wasChallenged, lastEvaluation, ...turn };
}

export function saveTurn(store: Store, key: string, turn: TurnState): void {
  turnStates(store).set(key, turn);
}

/**
 * Adds the folder that the agent is in now to a turn's start, so that leaving it again does not escape its gates.
 * A fresh worktree has the tree that it was made from, without the ignored files. Any other may hold the agent's work.
 */
export function withFolder(start: Fingerprints, folder: string, fingerprint: string | null): Fingerprints {
  if (folder in start) return start;
  const isFresh = Object.values(start).some((known) => isSameTree(known, fingerprint));
  return { ...start, [folder]: isFresh ? fingerprint : null };
}
