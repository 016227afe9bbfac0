import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '../../errors.ts';
import { submodulesAmong } from '../../git/add-edits.ts';
import { isRoot } from '../../git/find-root.ts';
import { readIndex, setEntries, withScratchIndex } from '../../git/index-file.ts';
import { mergeCommits } from '../../git/merge-commits.ts';
import { describePaths, onDisk, parentsOf, type RawPath, statOf, toText } from '../../git/raw-path.ts';
import { isUnnamed, updateRefs } from '../../git/refs.ts';
import { commitOf, diffTrees, GITLINK, movesLink, type TreeChange } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { move, removeFile } from '../move-files.ts';
import { foldCase, ignoresCase, respell } from '../name-case.ts';
import { storageOf } from '../storage.ts';
import { type Attempt, readAttempts } from './attempts.ts';

export interface Restored {
  files: string[];
  /** Those that hold conflict markers, or that one side deleted and the other changed. */
  conflicts: string[];
  /** Submodules that the attempt adds, removes or moves to a commit, and that were left where they stand. */
  leftOut: string[];
}

/** One working tree's share of a restore. Its paths start at the top repository. */
interface RestoreStep extends Record<keyof Restored | 'overwritten', RawPath[]> {
  /** What the working tree will hold. */
  tree?: string;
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
  return summarize(steps);
}

/** What a restore would do, and the tree that it would leave. It changes no file. */
export function previewRestore(repo: string, attempt: Attempt): Restored & { tree?: string } {
  const steps = plan(Worktree.open(repo), attempt, '');
  return { ...summarize(steps), tree: steps[0]?.tree };
}

function summarize(steps: readonly RestoreStep[]): Restored {
  const all = (key: keyof Restored) => steps.flatMap((step) => step[key]).map(toText);
  return { files: all('files'), conflicts: all('conflicts'), leftOut: all('leftOut') };
}

function plan(worktree: Worktree, attempt: Attempt, prefix: RawPath): RestoreStep[] {
  const head = commitOf(worktree, 'HEAD');
  if (head === null)
    throw new ConfigError(
      `The branch in ${worktree.root} has no commit to restore onto. Switch to one that has.`,
    );
  const { tree, conflicts } = mergeCommits(worktree, {
    base: `${attempt.commit}^`,
    ours: head,
    theirs: attempt.commit,
    theirName: `attempt ${attempt.id}`,
  });
  const changes = diffTrees(worktree, head, tree);
  const isLink = ({ mode, oldMode }: TreeChange) => [mode, oldMode].includes(GITLINK);
  const edits = changes.filter((change) => !isLink(change));
  const links = new Map(changes.filter(isLink).map((link) => [link.path, link]));
  const keptFolder = storageOf(worktree, attempt.id).keptRepositories;
  const repositories = existsSync(keptFolder) ? repositoriesIn(keptFolder) : [];

  const inner = submodulesAmong(worktree, readIndex(worktree)).flatMap((path) =>
    planSubmodule(join(worktree.root, toText(path)), attempt.id, links.get(path), prefix + path),
  );
  const moved = new Set(inner.flatMap(({ files }) => files));
  const fromTop = (paths: RawPath[]) => paths.map((path) => prefix + path);
  const own: RestoreStep = {
    tree,
    files: fromTop([...edits.map(({ path }) => path), ...repositories]),
    conflicts: fromTop(conflicts),
    leftOut: fromTop([...links.keys()].filter((path) => !repositories.includes(path))).filter(
      (path) => !moved.has(path),
    ),
    overwritten: fromTop(listOverwritten(worktree, head, edits, repositories)),
    take() {
      writeFiles(worktree, edits);
      for (const path of repositories) move(keptFolder, path, worktree.root, path);
    },
  };
  return [own, ...inner];
}

/** Its files come from its own attempt. If it has not moved since, it also returns to the agent's commit. */
function planSubmodule(root: string, id: string, link: TreeChange | undefined, path: RawPath): RestoreStep[] {
  if (!isRoot(root) || (link && !movesLink(link))) return [];
  const submodule = Worktree.open(root);
  const [attempt] = readAttempts(submodule, storageOf(submodule, id).attempt);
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
  if (!ignoresCase(worktree.root)) return;
  // A folder that holds an ignored file is not made anew, and so would keep its old spelling.
  const pathsOf = (wanted: string) => edits.filter(({ kind }) => kind === wanted).map(({ path }) => path);
  const deleted = new Set(pathsOf('deleted').map(foldCase));
  respell(
    worktree.root,
    pathsOf('added').filter((path) => deleted.has(foldCase(path))),
  );
}

/** What was set aside: each whole repository, or its `.git` where that was taken alone. */
function repositoriesIn(keptFolder: string, folder: RawPath = ''): RawPath[] {
  const names = readdirSync(onDisk(keptFolder, folder), 'latin1');
  if (names.includes('.git')) return [names.length === 1 ? `${folder}.git` : folder.slice(0, -1)];
  return names
    .filter((name) => statOf(keptFolder, folder + name)?.isDirectory())
    .flatMap((name) => repositoriesIn(keptFolder, `${folder}${name}/`));
}

/** What is not committed, and would be lost if these changes to HEAD were written and these repositories moved in. */
function listOverwritten(
  worktree: Worktree,
  head: string,
  changes: readonly TreeChange[],
  repositories: readonly RawPath[],
): RawPath[] {
  return [
    ...new Set([...editedSince(worktree, head, changes), ...inTheWay(worktree.root, changes, repositories)]),
  ];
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
  const keyOf = ignoresCase(root) ? foldCase : String;
  const leaving = new Set(pathsOf('deleted').map(keyOf));
  return [...pathsOf('added'), ...repositories]
    .flatMap((path) => {
      const notFolder = parentsOf(path).find((folder) => statOf(root, folder)?.isDirectory() === false);
      return notFolder === undefined ? filesAt(root, path) : [notFolder];
    })
    .filter((path) => !leaving.has(keyOf(path)));
}

function filesAt(root: string, path: RawPath): RawPath[] {
  const stats = statOf(root, path);
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(onDisk(root, path), 'latin1').flatMap((name) => filesAt(root, `${path}/${name}`));
}
