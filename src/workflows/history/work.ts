import type { Decision } from '../../decision/decision.ts';
import type { TestedChange } from '../../decision/evidence.ts';
import type { ShownChange, Work } from '../../decision/work.ts';
import { QgateError } from '../../errors.ts';
import { describeDiff } from '../../git/describe-diff.ts';
import { isRoot } from '../../git/find-root.ts';
import { hasObject } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { keptWork } from '../../pipeline/kept-work.ts';
import type { KnownRepository } from '../../pipeline/known-repositories.ts';
import type { Store } from '../../store/store.ts';
import { locateAttempt } from './machine-attempts.ts';

/** Another machine may have written the decision, so git runs only in `known` repositories and in those of the local record. */
export function workOf(store: Store, known: readonly KnownRepository[], decision: Decision): Work {
  const repository = known.find(({ project }) => project === decision.project);
  const kept = keptWork(store).get(decision.id);
  const { changes: tested = [], ...texts } = kept ?? {};
  const changes = tested.length > 0 ? tested : changeOfAttempt(known, decision);
  return {
    ...decision.texts,
    ...texts,
    isKept: kept !== undefined,
    changes: changes.map((change) => showChange(change, decision, repository)),
  };
}

/** An attempt outlasts the record, and also holds the work of an agent that failed before any gate ran. */
function changeOfAttempt(known: readonly KnownRepository[], decision: Decision): TestedChange[] {
  const found = locateAttempt(known, decision.attempt);
  if (!found) return [];
  const { commit } = found.attempt;
  return [{ root: found.repository.root, base: `${commit}^`, tree: commit }];
}

function showChange(
  { root, base, tree }: TestedChange,
  { kind, project, issues }: Decision,
  repository: KnownRepository | undefined,
): ShownChange {
  // A workspace or a linked worktree may be gone, while the main one still has its objects.
  const worktrees = [root, repository?.root].flatMap((each) =>
    each && isRoot(each) ? Worktree.at(each) : [],
  );
  const folder = kind === 'run' ? (project ?? root) : root;
  const holder = worktrees.find((each) => hasObject(each, base) && hasObject(each, tree));
  try {
    if (holder) return { folder, diff: describeDiff(holder, base, tree, { issues }) };
  } catch (error) {
    // Git may have collected a file of a tree, and left the tree for next time.
    if (!(error instanceof QgateError)) throw error;
  }
  return { folder, diff: null, lost: worktrees.length > 0 ? 'collected' : 'no-repository' };
}
