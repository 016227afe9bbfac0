export const ACTION_KINDS = ['apply', 'merge', 'restore'] as const;
export type ActionKind = (typeof ACTION_KINDS)[number];

/** The command that each kind stands for. It takes the id of a run. */
export const COMMANDS: Record<ActionKind, string[]> = {
  apply: ['approve'],
  merge: ['merge'],
  restore: ['attempts', 'restore'],
};

export const ACTION_STATUSES = ['running', 'done', 'failed'] as const;

/** One run of such a command by the server. */
export interface Action {
  status: (typeof ACTION_STATUSES)[number];
  startedAt: string;
  /** The end of the progress that it has printed. */
  output: string;
  /** How it ended, in words. */
  summary: string | null;
  /** The decision that it made. */
  decision: string | null;
}

/** What a page needs in order to offer an action, and to follow it. */
export interface ActionOffer {
  /** For a terminal. Null if no repository on this machine has the attempt or the branch. */
  command: string | null;
  /** Whether the server was started with `--apply`. */
  isAllowed: boolean;
  /** Whether an action is running in that repository. */
  isBusy: boolean;
  latest: Action | null;
}
