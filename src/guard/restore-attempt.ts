import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ConfigError } from '../errors.ts';
import { readIndex, setEntries, updatePaths, withScratchIndex } from '../git/index-file.ts';
import { describePaths, onDisk, parentsOf, type RawPath, statOf, toText } from '../git/raw-path.ts';
import { commitOf, diffTrees, GITLINK, type TreeChange } from '../git/trees.ts';
import { Worktree } from '../git/worktree.ts';
import type { Attempt } from './attempts.ts';
import { placesOf } from './places.ts';
import { removeFile } from './restore-files.ts';
import { move } from './set-aside.ts';

export interface Restored {
  files: string[];
  /** Those that hold conflict markers, or that one side deleted and the other changed. */
  conflicts: string[];
}

/** Applies an attempt's own diff to today's HEAD, three-way, and leaves it uncommitted and unstaged. */
export function restoreAttempt(repo: string, attempt: Attempt): Restored {
  const worktree = Worktree.open(repo);
  const { root } = worktree;
  const head = commitOf(worktree, 'HEAD');
  if (head === null)
    throw new ConfigError('This branch has no commit to restore onto. Switch to one that has.');
  const { tree, conflicts } = merge(worktree, head, attempt);
  const changes = diffTrees(worktree, head, tree).filter(
    ({ mode, oldMode }) => ![mode, oldMode].includes(GITLINK),
  );
  const shelf = placesOf(worktree, attempt.id).keptRepositories;
  const repositories = existsSync(shelf) ? repositoriesIn(shelf) : [];

  const atRisk = [...editedSince(worktree, head, changes), ...inTheWay(root, changes, repositories)];
  if (atRisk.length > 0) {
    throw new ConfigError(
      `Restoring ${attempt.id} would overwrite what is not committed: ${describePaths([...new Set(atRisk)])}. ` +
        'Commit, stash or move that first.',
    );
  }

  for (const { path } of changes.filter(({ kind }) => kind === 'deleted')) removeFile(root, path);
  withScratchIndex(null, (index) => {
    setEntries(
      worktree,
      changes.filter(({ kind }) => kind !== 'deleted'),
      index,
    );
    worktree.run(['checkout-index', '--all', '--force'], { index });
  });
  for (const path of repositories) move(shelf, path, root, path);
  return {
    files: [...changes.map(({ path }) => path), ...repositories].map(toText),
    conflicts: conflicts.map(toText),
  };
}

/** Merges in an empty folder, so that the result is known before any real file is touched. */
function merge(worktree: Worktree, head: string, { id, commit }: Attempt) {
  return withScratchIndex(null, (index) => {
    const scratch = new Worktree(join(dirname(index), 'files'), worktree.gitDir, worktree.commonDir);
    mkdirSync(scratch.root);
    scratch.run(['read-tree', head], { index });
    const env = { [`GITHEAD_${head}`]: 'HEAD', [`GITHEAD_${commit}`]: `attempt ${id}` };
    const args = ['-c', 'merge.directoryRenames=false', 'merge-recursive', `${commit}^`, '--', head, commit];
    const isClean = scratch.ask(args, { index, env }) !== null;
    const unmerged = isClean ? [] : readIndex(scratch, index).filter((entry) => entry.unmerged);
    // With no conflict to show for it, the merge itself broke: run it again for git's own words.
    if (!isClean && unmerged.length === 0) scratch.run(args, { index, env });

    const conflicts = [...new Set(unmerged.map(({ path }) => path))];
    updatePaths(scratch, ['--force-remove'], conflicts, index);
    const written = isClean ? [] : scratch.fields(['ls-files', '-z', '--others'], { index });
    updatePaths(scratch, ['--add', '--replace'], written, index);
    return { tree: scratch.run(['write-tree'], { index }), conflicts };
  });
}

/** Compares content, since `git status` misses the edits under assume-unchanged and skip-worktree. */
function editedSince(worktree: Worktree, head: string, changes: readonly TreeChange[]): RawPath[] {
  const staged = worktree.fields(['diff-index', '--cached', '-z', '--name-only', '--no-renames', head, '--']);
  const tracked = changes.filter(({ kind }) => kind !== 'added').map(({ path }) => path);
  const edited = withScratchIndex(null, (index) => {
    worktree.run(['read-tree', head], { index });
    const files = tracked.filter((path) => !statOf(worktree.root, path)?.isDirectory());
    worktree.feed(['update-index', '--remove', '-z', '--stdin'], files, { index });
    const differing = diffTrees(worktree, head, worktree.run(['write-tree'], { index }));
    const folders = tracked.filter((path) => statOf(worktree.root, path)?.isDirectory());
    return [...differing.map(({ path }) => path), ...folders];
  });
  const touched = new Set(changes.map(({ path }) => path));
  return [...staged.filter((path) => touched.has(path)), ...edited];
}

/** Untracked and ignored files that stand where something is to be added. */
function inTheWay(root: string, changes: readonly TreeChange[], repositories: readonly RawPath[]): RawPath[] {
  const pathsOf = (wanted: string) => changes.filter(({ kind }) => kind === wanted).map(({ path }) => path);
  const leaving = new Set(pathsOf('deleted'));
  return [...pathsOf('added'), ...repositories]
    .flatMap((path) => {
      const notFolder = parentsOf(path).find((folder) => statOf(root, folder)?.isDirectory() === false);
      return notFolder === undefined ? filesAt(root, path) : [notFolder];
    })
    .filter((path) => !leaving.has(path));
}

function filesAt(root: string, path: RawPath): RawPath[] {
  const stats = statOf(root, path);
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(onDisk(root, path), 'latin1').flatMap((name) => filesAt(root, `${path}/${name}`));
}

/** What was set aside: each whole repository, or its `.git` where that was taken alone. */
function repositoriesIn(shelf: string, folder: RawPath = ''): RawPath[] {
  const names = readdirSync(onDisk(shelf, folder), 'latin1');
  if (names.includes('.git')) return [names.length === 1 ? `${folder}.git` : folder.slice(0, -1)];
  return names
    .filter((name) => statOf(shelf, folder + name)?.isDirectory())
    .flatMap((name) => repositoriesIn(shelf, `${folder}${name}/`));
}
