import { commitOf } from '../git/trees.ts';
import { Worktree } from '../git/worktree.ts';
import { noFirstCommit, preflight, refusing } from './preflight.ts';

/**
 * The commit at HEAD. Throws a `GuardError` if there is none, or if the tree should be clean and is not.
 *
 * @example
 * const baseline = captureBaseline('.', { requireClean: false });
 */
export function captureBaseline(repo: string = process.cwd(), { requireClean = true } = {}): string {
  return refusing(() => {
    const worktree = Worktree.open(repo);
    const head = commitOf(worktree, 'HEAD');
    if (head === null) throw noFirstCommit(worktree);
    if (requireClean) preflight(worktree, { allowDirty: false });
    return head;
  });
}
