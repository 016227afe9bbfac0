import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isRoot } from '../../git/find-root.ts';
import { toText } from '../../git/raw-path.ts';
import { commitOf, diffTrees, type TreeChange } from '../../git/trees.ts';
import { untilRefsMove } from '../../git/until-refs-move.ts';
import { Worktree } from '../../git/worktree.ts';
import { isGuarded } from '../lock.ts';
import { storageOf } from '../storage.ts';
import type { Attempt } from './attempts.ts';

const MOST_PATHS = 100;
const MOST_COMMITS = 20;
const MOST_FILE_BYTES = 4 * 1024 * 1024;

/** The last time that `attempts restore` put an attempt in a working tree. */
export interface RestoreMark {
  at: string;
  root: string;
  head: string | null;
  conflicts: string[];
  isByAgent: boolean;
}

export function markRestored(
  repo: string,
  id: string,
  restore: Pick<RestoreMark, 'conflicts' | 'isByAgent'>,
) {
  const worktree = Worktree.open(repo);
  const at = new Date().toISOString();
  const mark: RestoreMark = { at, root: worktree.root, head: commitOf(worktree, 'HEAD'), ...restore };
  const path = storageOf(worktree, id).restoreMark;
  mkdirSync(dirname(path), { recursive: true });
  // A server may read it at any moment.
  writeFileSync(`${path}.new`, JSON.stringify(mark));
  renameSync(`${path}.new`, path);
}

export function readRestoreMark(worktree: Worktree, id: string): RestoreMark | undefined {
  const path = storageOf(worktree, id).restoreMark;
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/**
 * The commit with which someone took an attempt by hand, if there is one. It must have the attempt's very files or,
 * after a restore, a version of them. No merge is tried, since git could run a merge driver for it.
 */
export function findHandCommit(root: string, attempt: Attempt, mark?: RestoreMark): string | undefined {
  const place = mark && isRoot(mark.root) ? mark.root : root;
  // A run's commit may yet be rolled back.
  if (isGuarded(Worktree.known(place))) return undefined;
  return untilRefsMove(place, `commit of ${attempt.id} ${mark?.at}`, (worktree) => {
    const edits = new Map(
      diffTrees(worktree, `${attempt.commit}^`, attempt.commit).map((edit) => [edit.path, edit]),
    );
    const paths = [...edits.keys()].slice(0, MOST_PATHS).map(toText);
    const range = ['--ignore-missing', 'HEAD', `^${mark?.head ?? attempt.baseline}`];
    const commits = worktree.lines([
      '--literal-pathspecs',
      'rev-list',
      '--reverse',
      ...range,
      '--',
      ...paths,
    ]);
    const holdsIt = (commit: string) =>
      diffTrees(worktree, attempt.commit, commit).every(({ path, oid }) => {
        const edit = edits.get(path);
        // However a conflict was resolved, that was the person's way to take the change.
        return !edit || (mark && (mark.conflicts.includes(toText(path)) || holdsMostOf(worktree, edit, oid)));
      });
    return paths.length > 0 ? commits.slice(0, MOST_COMMITS).find(holdsIt) : undefined;
  });
}

/** Whether a file has most of the lines that an edit adds or, if it adds none, lacks most of those that it removes. */
function holdsMostOf(worktree: Worktree, edit: TreeChange, oid: string): boolean {
  const linesOf = (blob: string) => {
    const text = worktree.bytesUpTo(MOST_FILE_BYTES, ['cat-file', 'blob', blob])?.toString('latin1');
    return new Set(text?.split('\n').map((line) => line.trim()));
  };
  const [before, after, now] = [linesOf(edit.oldOid), linesOf(edit.oid), linesOf(oid)];
  const added = [...after].filter((line) => line !== '' && !before.has(line));
  const changed = added.length > 0 ? added : [...before].filter((line) => !after.has(line));
  return changed.filter((line) => now.has(line) === after.has(line)).length > changed.length / 2;
}
