export const OUTCOMES = ['pass', 'suggest', 'approval', 'block', 'released', 'unverified'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const DECISION_KINDS = ['check', 'run', 'score', 'review', 'hook'] as const;
export type DecisionKind = (typeof DECISION_KINDS)[number];

export const LABELS = ['good', 'bad'] as const;
export type Label = (typeof LABELS)[number];

export const PROMPT_CLASSES = ['QUERY', 'SIMPLE', 'COMPLEX', 'REFLECT'] as const;
export type PromptClass = (typeof PROMPT_CLASSES)[number];

export const TASK_TYPES = ['CODE_REVIEW', 'ARCH_DESIGN', 'CREATIVE', 'PROTOTYPE', 'GENERAL'] as const;
export type TaskType = (typeof TASK_TYPES)[number];

export type Language = 'en' | 'zh';

export const SEVERITIES = ['critical', 'major', 'minor'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const BLOCK_CAUSES = ['failure', 'weakened-check', 'critical-issue', 'score'] as const;
export type BlockCause = (typeof BLOCK_CAUSES)[number];

/** What becomes of a change that weakens a check. */
export type IntegrityPolicy = 'approval' | 'block' | 'suggest' | 'off';

export const CHECK_CAUSES = [
  'not-run',
  'not-needed',
  'no-dependencies',
  'interrupted',
  'timed-out',
  'inconclusive',
  'busy',
  'left-red',
] as const;
export type CheckCause = (typeof CHECK_CAUSES)[number];

export const NOTE_CAUSES = [
  'agent-log',
  'agent-message',
  'autofix',
  'base',
  'budget',
  'configuration',
  'gate-output',
  'kept',
  'left-out',
  'no-model',
  'not-recorded',
  'notify',
  'ran-again',
  'recovered',
  'request',
  'rollback-failed',
  'uncommitted',
] as const;
export type NoteCause = (typeof NOTE_CAUSES)[number];

/** What one checker, gate or critic found. */
export interface Check {
  name: string;
  status: 'pass' | 'fail' | 'skip';
  /** From 0 to 1; null when skipped. */
  score: number | null;
  reason: string;
  cached: boolean;
  durationMs: number;
  /** Why a command gave no result of its own. */
  cause?: CheckCause;
  /** Set on a gate's result, as against a checker's or a critic's. */
  gate?: true;
  /** How many failures were there before the change, and so did not count. */
  excused?: number;
  /** The names of the first of the tests among them. */
  excusedTests?: string[];
  /** The tests that passed only on a retry or, without a report, the gate itself. */
  flaky?: string[];
  /** The failures in a command's report, or else the end of its output. */
  output?: string;
  /** The file that holds the rest of it. */
  log?: string;
  /** The first failures in a gate's `output`, as data. The store keeps only `output`, which says the same. */
  failures?: CheckFailure[];
}

export interface CheckFailure {
  message: string;
  /** From the top of the repository, if the file was found there. */
  file?: string;
  line?: number;
}

/** One finding. */
export interface Issue {
  source: string;
  /** The id of the rule that found it, such as `skipped-test`. */
  rule?: string;
  severity: Severity;
  message: string;
  /** The words of the answer that it is about. */
  quote?: string;
  fix?: string;
  file?: string;
  line?: number;
  /** A person has already accepted it in this session. */
  approved?: true;
}

/** What an agent was asked, and what it last said. */
export interface Texts {
  /** The same for a prompt's first decision and for those on its retries. */
  turn?: string;
  prompt?: string;
  answer?: string;
}

/** The outcome for one piece of work, as it is printed and stored. */
export interface Decision {
  id: string;
  /** ISO 8601, in UTC. */
  at: string;
  kind: DecisionKind;
  outcome: Outcome;
  /** Why, in one line. */
  reason: string;
  /** For a block, and for one that was released: the rule that made it. */
  blockedBy?: BlockCause;
  /** False when the mode let the work through whatever the outcome. */
  enforced: boolean;
  /** From 0 to 100; null when nothing was scored. */
  score: number | null;
  class: PromptClass | null;
  taskType: TaskType | null;
  phase: string | null;
  session: string;
  reviewer: 'critics' | 'heuristics' | 'none';
  degraded: 'budget' | 'model-error' | null;
  /** What the critics cost. It is estimated when the model has no price. */
  cost: { usd: number; estimated: boolean } | null;
  checks: Check[];
  issues: Issue[];
  /** The top of the repository's main worktree, or else the folder that the work was done in. */
  project: string | null;
  task: string | null;
  /** The commit that holds an accepted change. */
  commit: string | null;
  /** The branch that holds that commit. */
  branch?: string;
  /** The attempt that holds a change that was rolled back. */
  attempt: string | null;
  /** The request that puts this to a person. */
  approval: string | null;
  /** Whatever else the person should know, such as where something was put aside. */
  notes: string[];
  /** What each of the notes is about, in their order. Decisions from version 0.1.0 lack it. */
  noteCauses?: NoteCause[];
  durationMs: number;
  /** For an answer: what to show the person. It is not stored. */
  text?: string;
  /** Only from the API: the start of a turn's prompt, and the id that the turn's decisions share. */
  title?: string;
  turn?: string;
  /** Only on a stored decision, and only with `history.shareText`. */
  texts?: Texts;
  /** What a person later said of the work. */
  label?: Label;
}
