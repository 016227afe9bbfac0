import { ConfigError } from '../../errors.ts';
import { currentBranch } from '../../git/refs.ts';
import { commitOf, isAncestor } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { forgetGreenBranches, type GreenBranch, listGreenBranches } from '../../guard/green-branches.ts';
import { isDryRun } from '../../process/environment.ts';
import { DAY_MS } from '../../util/time.ts';

/** HEAD may hold a branch only because a person is trying it out, so a merge by hand is not believed at once. */
const TRIAL_MS = 7 * DAY_MS;

/** A green branch that HEAD does not hold. */
export interface WaitingBranch extends GreenBranch {
  tip: string;
}

/** Oldest first. It forgets the branches that were deleted, and those from over a week ago that HEAD holds. */
export function listWaiting(worktree: Worktree): WaitingBranch[] {
  const marked = listGreenBranches(worktree);
  const current = currentBranch(worktree.root);
  const hasHead = commitOf(worktree, 'HEAD') !== null;
  const waiting: WaitingBranch[] = [];
  const ended: string[] = [];
  for (const green of marked) {
    // Once a branch is deleted, a later run may take its name.
    const isLatest = marked.findLast(({ branch }) => branch === green.branch) === green;
    const tip = isLatest ? commitOf(worktree, `refs/heads/${green.branch}`) : null;
    if (tip === null) ended.push(green.id);
    else if (!hasHead || !isHeld(worktree, green, tip)) {
      const isRewritten = tip !== green.commit && !isAncestor(worktree, green.commit, tip);
      const doubt = green.doubt ?? (isRewritten ? 'it was rewritten after its run' : undefined);
      waiting.push({ ...green, tip, doubt });
    } else if (green.branch !== current && Date.now() - Date.parse(green.at) > TRIAL_MS) ended.push(green.id);
  }
  if (!isDryRun()) forgetGreenBranches(worktree, ended);
  return waiting;
}

/** Whether HEAD has each of the branch's own commits, or a cherry-pick of it. */
export function isHeld(worktree: Worktree, { start }: GreenBranch, tip: string): boolean {
  const args = ['rev-list', '--cherry-pick', '--right-only', `HEAD...${tip}`, `^${start}`, '--'];
  return worktree.run(args) === '';
}

/** The branch that a person means by a branch's name, a run's id, or the start of an id. */
export function findWaiting(waiting: readonly WaitingBranch[], name: string): WaitingBranch {
  const named = waiting.find(({ branch }) => branch === name);
  const [match, rival] = named ? [named] : waiting.filter(({ id }) => id.startsWith(name));
  if (rival) throw new ConfigError(`Several runs start with "${name}". Give more of the id.`);
  if (match) return match;
  throw new ConfigError(`No green branch "${name}" waits to be merged. \`qgate merge\` lists those that do.`);
}
