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
const LINES = /\S(?:.*\S)?/g;
const WORDS = /[\w\x80-\xff]+|\S/g;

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
    const atRestore = mark?.head ? diffTrees(worktree, attempt.commit, mark.head) : [];
    const holdsIt = (commit: string) =>
      diffTrees(worktree, attempt.commit, commit).every(({ path, oid }) => {
        const edit = edits.get(path);
        if (!edit) return true;
        if (!mark) return false;
        const rival = mark.conflicts.includes(toText(path)) && atRestore.find((each) => each.path === path);
        return rival ? holdsWordsOf(worktree, edit, rival.oid, oid) : holdsMostOf(worktree, edit, oid);
      });
    return paths.length > 0 ? commits.slice(0, MOST_COMMITS).find(holdsIt) : undefined;
  });
}

/** Whether a file has most of the lines that an edit adds or, if it adds none, lacks what it removes. */
function holdsMostOf(worktree: Worktree, edit: TreeChange, oid: string): boolean {
  const [before, after, now] = [edit.oldOid, edit.oid, oid].map((blob) => piecesOf(worktree, blob, LINES));
  if (!before || !after || !now) return false;
  const added = [...after].filter((line) => !before.has(line));
  // Reformatting a line also makes it go, so a removal is judged by its words.
  if (added.length === 0) return holdsWordsOf(worktree, edit, edit.oldOid, oid);
  return added.filter((line) => now.has(line)).length > added.length / 2;
}

/**
 * Whether a file has every new word of an edit or, if there is none, lacks every word that it removes. Words survive
 * when a conflict's two versions of a line are joined. Those that the rival version, from before the restore, already
 * agreed on prove nothing.
 */
function holdsWordsOf(worktree: Worktree, edit: TreeChange, rivalOid: string, oid: string): boolean {
  const blobs = [edit.oldOid, edit.oid, rivalOid, oid];
  const [before, after, rival, now] = blobs.map((blob) => piecesOf(worktree, blob, WORDS));
  if (!before || !after || !rival || !now) return false;
  const added = [...after].filter((word) => !before.has(word));
  const changed = added.length > 0 ? added : [...before].filter((word) => !after.has(word));
  const telling = changed.filter((word) => rival.has(word) !== after.has(word));
  return telling.length > 0 && telling.every((word) => now.has(word) === after.has(word));
}

/** A missing file has no pieces. Undefined if the file is too large to compare. */
function piecesOf(worktree: Worktree, blob: string, pattern: RegExp): Set<string> | undefined {
  if (/^0+$/.test(blob)) return new Set();
  const text = worktree.bytesUpTo(MOST_FILE_BYTES, ['cat-file', 'blob', blob])?.toString('latin1');
  return text === undefined ? undefined : new Set(text.match(pattern));
}
