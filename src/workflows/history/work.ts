import type { Decision } from '../../decision/decision.ts';
import type { TestedChange } from '../../decision/evidence.ts';
import type { ShownChange, Work } from '../../decision/work.ts';
import { QgateError } from '../../errors.ts';
import { describeDiff } from '../../git/describe-diff.ts';
import { isRoot } from '../../git/find-root.ts';
import { hasObject } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { readAttempts } from '../../guard/attempts/attempts.ts';
import { keptWork } from '../../pipeline/kept-work.ts';
import type { DecisionFilter } from '../../store/select-decisions.ts';
import type { Store } from '../../store/store.ts';
import { headline } from '../../util/headline.ts';

export function workOf(store: Store, decision: Decision): Work {
  const kept = keptWork(store).get(decision.id);
  const { changes: tested = [], ...texts } = kept ?? {};
  const changes = tested.length > 0 ? tested : changeOfAttempt(decision);
  return {
    ...decision.texts,
    ...texts,
    isKept: kept !== undefined,
    changes: changes.map((change) => showChange(change, decision)),
  };
}

/** Puts the start of its prompt in the place of a decision's texts, which would make a list too heavy. */
export function withTitle(store: Store, { texts, ...decision }: Decision): Decision {
  const { turn, prompt } = (decision.kind === 'hook' && keptWork(store).get(decision.id)) || texts || {};
  return { ...decision, turn, title: prompt && headline(prompt) };
}

/** Each becomes several parameters of a query, and SQLite takes 32,766. */
const MOST_FOUND_BY_PROMPT = 5000;

/** A page of the log, with titles. A search also covers the prompts that are kept on this machine. */
export async function listDecisions(store: Store, filter: DecisionFilter): Promise<Decision[]> {
  const alsoFound = filter.search
    ? keptWork(store).search(['prompt', 'answer'], filter.search, MOST_FOUND_BY_PROMPT)
    : [];
  return (await store.decisions.list({ ...filter, alsoFound })).map((each) => withTitle(store, each));
}

/** An attempt outlasts the record, and also holds the work of an agent that failed before any gate ran. */
function changeOfAttempt({ project, attempt }: Decision): TestedChange[] {
  if (attempt === null || project === null || !isRoot(project)) return [];
  const found = readAttempts(Worktree.at(project)).find(({ id }) => id === attempt);
  return found ? [{ root: project, base: `${found.commit}^`, tree: found.commit }] : [];
}

function showChange({ root, base, tree }: TestedChange, { kind, project, issues }: Decision): ShownChange {
  // A workspace or a linked worktree may be gone, while the main one still has its objects.
  const worktrees = [root, project].flatMap((each) => (each && isRoot(each) ? Worktree.at(each) : []));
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
