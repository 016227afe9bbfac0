import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isRoot } from '../../git/find-root.ts';
import { isFolder, onDisk, type RawPath, toText } from '../../git/raw-path.ts';
import {
  commitOf,
  GITLINK,
  movesLink,
  parseChanges,
  RAW_DIFF,
  type TreeChange,
  type TreeEntry,
} from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';

export interface StagedLink extends TreeEntry {
  /** Its folder still holds what it held before, so the gates do not see what is staged. */
  isStale: boolean;
}

/** The part of a checkpoint that says where each submodule stood. */
interface LinksAtStart {
  stagedTree: string;
  submodules: readonly { path: RawPath; checkpoint: { baseline: string } }[];
}

/** What the agent staged of submodules, where their folders do not show it. A pull or a merge leaves those alone. */
export function listStagedLinks(worktree: Worktree, checkpoint: LinksAtStart): StagedLink[] {
  // The agent may have left the index unreadable, which must not stop a rollback.
  const diff = worktree.ask(['diff-index', '--cached', ...RAW_DIFF, checkpoint.stagedTree, '--']) ?? '';
  return parseChanges(diff.split('\0').slice(0, -1))
    .filter(({ mode, oldMode, kind }) => mode === GITLINK || (oldMode === GITLINK && kind === 'deleted'))
    .filter(({ path }) => isFolder(worktree.root, path))
    .flatMap((change) => compareWithFolder(worktree, checkpoint, change));
}

function compareWithFolder(
  { root }: Worktree,
  { submodules }: LinksAtStart,
  change: TreeChange,
): StagedLink[] {
  const { path, mode, oid, oldOid, kind } = change;
  const head = headOf(root, path);
  const isBare = movesLink(change) ? head === null : readdirSync(onDisk(root, path)).length === 0;
  if (isBare) return [{ path, mode, oid, isStale: false }];
  // Taking the link out would make the submodule's files, even its ignored ones, count as new.
  if (kind === 'deleted') return [{ path, mode: GITLINK, oid: oldOid, isStale: true }];
  const start = submodules.find((each) => each.path === path)?.checkpoint.baseline ?? oldOid;
  return head === start && head !== oid ? [{ path, mode, oid, isStale: true }] : [];
}

function headOf(parent: string, path: RawPath): string | null {
  const root = join(parent, toText(path));
  return isRoot(root) ? commitOf(Worktree.at(root), 'HEAD') : null;
}
