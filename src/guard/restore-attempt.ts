import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '../errors.ts';
import { submodulesAmong } from '../git/add-edits.ts';
import { isRoot } from '../git/find-root.ts';
import { readIndex, setEntries, withScratchIndex } from '../git/index-file.ts';
import { describePaths, onDisk, type RawPath, statOf, toText } from '../git/raw-path.ts';
import { isUnnamed, updateRefs } from '../git/refs.ts';
import { commitOf, diffTrees, GITLINK, movesLink, type TreeChange } from '../git/trees.ts';
import { Worktree } from '../git/worktree.ts';
import { type Attempt, readAttempts } from './attempts.ts';
import { mergeAttempt } from './merge-attempt.ts';
import { listOverwritten } from './overwritten.ts';
import { placesOf } from './places.ts';
import { removeFile } from './restore-files.ts';
import { move } from './set-aside.ts';

export interface Restored {
  files: string[];
  /** Those that hold conflict markers, or that one side deleted and the other changed. */
  conflicts: string[];
  /** Submodules that the attempt adds, removes or moves to a commit, and that were left where they stand. */
  leftOut: string[];
}

/** One working tree's share of a restore. Its paths start at the top repository. */
interface Step extends Record<keyof Restored | 'overwritten', RawPath[]> {
  take(): void;
}

/** Applies an attempt's own diff to today's HEAD, three-way, and leaves it uncommitted and unstaged. */
export function restoreAttempt(repo: string, attempt: Attempt): Restored {
  const steps = plan(Worktree.open(repo), attempt, '');
  const overwritten = steps.flatMap((step) => step.overwritten);
  if (overwritten.length > 0) {
    throw new ConfigError(
      `Restoring ${attempt.id} would overwrite what is not committed: ${describePaths(overwritten)}. ` +
        'Commit, stash or move that first.',
    );
  }
  for (const step of steps) step.take();
  const all = (key: keyof Restored) => steps.flatMap((step) => step[key]).map(toText);
  return { files: all('files'), conflicts: all('conflicts'), leftOut: all('leftOut') };
}

function plan(worktree: Worktree, attempt: Attempt, prefix: RawPath): Step[] {
  const head = commitOf(worktree, 'HEAD');
  if (head === null)
    throw new ConfigError(
      `The branch in ${worktree.root} has no commit to restore onto. Switch to one that has.`,
    );
  const { tree, conflicts } = mergeAttempt(worktree, head, attempt);
  const changes = diffTrees(worktree, head, tree);
  const isLink = ({ mode, oldMode }: TreeChange) => [mode, oldMode].includes(GITLINK);
  const edits = changes.filter((change) => !isLink(change));
  const links = new Map(changes.filter(isLink).map((link) => [link.path, link]));
  const shelf = placesOf(worktree, attempt.id).keptRepositories;
  const repositories = existsSync(shelf) ? repositoriesIn(shelf) : [];

  const inner = submodulesAmong(worktree, readIndex(worktree)).flatMap((path) =>
    planSubmodule(join(worktree.root, toText(path)), attempt.id, links.get(path), prefix + path),
  );
  const moved = new Set(inner.flatMap(({ files }) => files));
  const fromTop = (paths: RawPath[]) => paths.map((path) => prefix + path);
  const own: Step = {
    files: fromTop([...edits.map(({ path }) => path), ...repositories]),
    conflicts: fromTop(conflicts),
    leftOut: fromTop([...links.keys()].filter((path) => !repositories.includes(path))).filter(
      (path) => !moved.has(path),
    ),
    overwritten: fromTop(listOverwritten(worktree, head, edits, repositories)),
    take() {
      writeFiles(worktree, edits);
      for (const path of repositories) move(shelf, path, worktree.root, path);
    },
  };
  return [own, ...inner];
}

/** Its files come from its own attempt. If it has not moved since, it also returns to the agent's commit. */
function planSubmodule(root: string, id: string, link: TreeChange | undefined, path: RawPath): Step[] {
  if (!isRoot(root) || (link && !movesLink(link))) return [];
  const submodule = Worktree.open(root);
  const [attempt] = readAttempts(submodule, placesOf(submodule, id).attempt);
  if (!attempt) return [];
  const steps = plan(submodule, attempt, `${path}/`);
  if (!link || commitOf(submodule, 'HEAD') !== attempt.baseline || !commitOf(submodule, link.oid))
    return steps;

  const take = () => {
    // Unlike a reset, this carries along what the person has staged.
    submodule.run(['read-tree', '-m', '-i', attempt.baseline, link.oid]);
    // Its only other name may be one that `prune` deletes.
    if (isUnnamed(submodule, link.oid)) updateRefs(submodule, [[`refs/heads/qgate-${id}`, link.oid]]);
    updateRefs(submodule, [['HEAD', link.oid]], `checkout: moving from ${attempt.baseline} to ${link.oid}`);
  };
  return [...steps, { files: [path], conflicts: [], leftOut: [], overwritten: [], take }];
}

function writeFiles(worktree: Worktree, edits: readonly TreeChange[]): void {
  for (const { path } of edits.filter(({ kind }) => kind === 'deleted')) removeFile(worktree.root, path);
  withScratchIndex(null, (index) => {
    setEntries(
      worktree,
      edits.filter(({ kind }) => kind !== 'deleted'),
      index,
    );
    worktree.run(['checkout-index', '--all', '--force'], { index });
  });
}

/** What was set aside: each whole repository, or its `.git` where that was taken alone. */
function repositoriesIn(shelf: string, folder: RawPath = ''): RawPath[] {
  const names = readdirSync(onDisk(shelf, folder), 'latin1');
  if (names.includes('.git')) return [names.length === 1 ? `${folder}.git` : folder.slice(0, -1)];
  return names
    .filter((name) => statOf(shelf, folder + name)?.isDirectory())
    .flatMap((name) => repositoriesIn(shelf, `${folder}${name}/`));
}
