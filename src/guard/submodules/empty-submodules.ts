import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { GuardError } from '../../errors.ts';
import { type IndexEntry, withScratchIndex } from '../../git/index-file.ts';
import { describePaths, isFolder, onDisk, type RawPath, statOf, toText } from '../../git/raw-path.ts';
import { commitOf, GITLINK } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { storageOf } from '../storage.ts';

/** A submodule that is not checked out, as in a fresh clone or worktree. Git overlooks what is put in its folder. */
export interface EmptySubmodule {
  path: RawPath;
  commit: string;
}

/** Refuses one whose folder holds files already, since git could neither save nor commit a change to them. */
export function emptySubmodulesAmong(
  worktree: Worktree,
  id: string,
  entries: readonly IndexEntry[],
): EmptySubmodule[] {
  const { root } = worktree;
  const empty = entries
    .filter(({ mode, path }) => mode === GITLINK && isFolder(root, path) && !statOf(root, `${path}/.git`))
    .map(({ path, oid }) => ({ path, commit: oid }));
  const unguarded = empty.map(({ path }) => path).filter((path) => holdsFiles(worktree, id, path));
  if (unguarded.length === 0) return empty;
  throw new GuardError(
    `${root} has files in a submodule that is not checked out, where git cannot see them: ${describePaths(unguarded)}. ` +
      'Move them away, or have git ignore them.',
  );
}

/** Those that now hold work: edits, other files, or a clean checkout of another commit. */
export function listFilledSubmodules(
  worktree: Worktree,
  { id, emptySubmodules }: { id: string; emptySubmodules: readonly EmptySubmodule[] },
) {
  return emptySubmodules.flatMap(({ path, commit }) => {
    if (!isFolder(worktree.root, path)) return [];
    if (!statOf(worktree.root, `${path}/.git`))
      return holdsFiles(worktree, id, path) ? [{ path, isDirty: true }] : [];
    // One that git cannot read must count as dirty rather than stop a rollback.
    const inner = Worktree.at(join(worktree.root, toText(path)));
    const isDirty = inner.ask(['status', '--porcelain', '-unormal', '--ignore-submodules=none']) !== '';
    return isDirty || commitOf(inner, 'HEAD') !== commit ? [{ path, isDirty }] : [];
  });
}

function holdsFiles(worktree: Worktree, id: string, path: RawPath): boolean {
  if (readdirSync(onDisk(worktree.root, path)).length === 0) return false;
  const { ignoreRules } = storageOf(worktree, id);
  const args = ['ls-files', '--others', '-X', ignoreRules, '--', `:(literal)${toText(path)}`];
  return withScratchIndex(null, (index) => worktree.run(args, { index }) !== '');
}
