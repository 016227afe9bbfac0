import { readIndex, setEntries, withScratchIndex } from '../../git/index-file.ts';
import { foldersAbove, isBehindLink, parentsOf, type RawPath, statOf } from '../../git/raw-path.ts';
import { diffTrees, GITLINK, parseChanges, RAW_DIFF, type TreeEntry } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';

/** The uncommitted work, staged, unstaged, untracked or ignored, that a move from one commit to another would write over. */
export function findOverlap(worktree: Worktree, from: string, to: string): RawPath[] {
  const { root } = worktree;
  const changes = diffTrees(worktree, from, to);
  const changed = new Set(changes.map(({ path }) => path));
  const folders = foldersAbove([...changed]);

  const staged = parseChanges(worktree.fields(['diff-index', '--cached', ...RAW_DIFF, from, '--']))
    .map(({ path }) => path)
    .filter((path) => folders.has(path) || [path, ...parentsOf(path)].some((each) => changed.has(each)));

  const old = changes
    .filter(({ kind }) => kind !== 'added')
    .map(({ path, oldMode: mode, oldOid: oid }) => ({ path, mode, oid }));
  const sparse = new Set(readIndex(worktree).flatMap(({ path, skipWorktree }) => (skipWorktree ? path : [])));
  const edited = filesUnlike(worktree, old).filter((path) => !sparse.has(path) || statOf(root, path));

  // Git itself would write over an ignored file without a word.
  const added = changes.filter(({ kind }) => kind === 'added').map(({ path }) => path);
  const isFile = (path: RawPath) => statOf(root, path)?.isDirectory() === false;
  const occupied = added.filter((path) => statOf(root, path) && !isBehindLink(root, path));
  const filledFolders = occupied.filter((path) => !isFile(path));
  const untracked = filledFolders.length > 0 ? worktree.fields(['ls-files', '-z', '--others']) : [];
  const inTheWay = [
    ...occupied.filter(isFile),
    ...[...foldersAbove(added)].filter(
      (path) => !changed.has(path) && isFile(path) && !isBehindLink(root, path),
    ),
    ...untracked.filter((path) => filledFolders.some((folder) => path.startsWith(`${folder}/`))),
  ];
  return [...new Set([...staged, ...edited, ...inTheWay])].sort();
}

/** The paths at which the disk holds anything but these entries, whatever flags the real index has for them. */
export function filesUnlike(worktree: Worktree, entries: readonly TreeEntry[]): RawPath[] {
  const files = entries.filter(({ mode }) => mode !== GITLINK);
  if (files.length === 0) return [];
  return withScratchIndex(null, (index) => {
    setEntries(worktree, files, index);
    worktree.run(['update-index', '-q', '--refresh'], { index });
    return worktree.fields(['diff-files', '-z', '--name-only'], { index });
  });
}
