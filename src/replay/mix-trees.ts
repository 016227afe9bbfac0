import { setEntries, withScratchIndex } from '../git/index-file.ts';
import { toRaw, toText } from '../git/raw-path.ts';
import { diffTrees } from '../git/trees.ts';
import type { Worktree } from '../git/worktree.ts';
import { isCode } from './find-test-support.ts';
import type { CheckFile } from './split-change.ts';

/** The two trees of a change. */
interface Sides {
  base: string;
  tree: string;
}

/** The new product with the old checks. Added data stays, as a snapshot does that an old test makes for each item of the product. */
export function treeWithOldChecks(
  worktree: Worktree,
  { base, tree }: Sides,
  checks: readonly CheckFile[],
): string {
  const taken = checks.filter(
    ({ path, before, altersOldChecks }) => before !== null || altersOldChecks || isCode(path),
  );
  return takeFiles(worktree, { into: tree, from: base }, taken, ({ mixed }) => mixed?.oldChecks);
}

/** The old product with the new checks. */
export function treeWithNewChecks(
  worktree: Worktree,
  { base, tree }: Sides,
  checks: readonly CheckFile[],
): string {
  return takeFiles(worktree, { into: base, from: tree }, checks, ({ mixed }) => mixed?.newChecks);
}

function takeFiles(
  worktree: Worktree,
  { into, from }: { into: string; from: string },
  files: readonly CheckFile[],
  textOf: (file: CheckFile) => string | undefined,
): string {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const entries = diffTrees(worktree, into, from).flatMap((entry) => {
    const file = byPath.get(toText(entry.path));
    const text = file && textOf(file);
    if (text === undefined) return file ? entry : [];
    return { ...entry, oid: worktree.run(['hash-object', '-w', '--stdin'], { input: toRaw(text) }) };
  });
  return withScratchIndex(null, (index) => {
    worktree.run(['read-tree', into], { index });
    setEntries(worktree, entries, index);
    return worktree.run(['write-tree'], { index });
  });
}
