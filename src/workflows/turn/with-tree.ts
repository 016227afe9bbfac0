import type { Prints } from './turn-state.ts';

/**
 * A turn's start, with the folder that the agent is in now, so that leaving it again does not escape its gates.
 * A fresh worktree has the fingerprint of the tree that it was made from. Any other may hold the agent's work.
 */
export function withTree(start: Prints, folder: string, print: string | null): Prints {
  if (folder in start) return start;
  return { ...start, [folder]: Object.values(start).includes(print) ? print : null };
}
