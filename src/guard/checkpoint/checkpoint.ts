import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, readdirSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { GuardError } from '../../errors.ts';
import type { IndexEntry } from '../../git/index-file.ts';
import { isFolder, type RawPath, toText } from '../../git/raw-path.ts';
import { deleteRefs, type Refs, readRefs, updateRefs } from '../../git/refs.ts';
import { commitOf, commitTree, pathsBetween } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { findRespelled, ignoresCase } from '../name-case.ts';
import { storageOf } from '../storage.ts';
import type { EmptySubmodule } from '../submodules/empty-submodules.ts';
import { readExclude } from './ignore-rules.ts';
import type { SavedFile } from './inventory.ts';
import { noFirstCommit, preflight } from './preflight.ts';
import { listFoldersWithoutFiles, listInnerRepositories, saveFiles } from './save-files.ts';

/** A working tree before the agent began. The rest of it is in the files of `storageOf`. */
export interface Checkpoint {
  id: string;
  baseline: string;
  refs: Refs;
  /** Every file that was not ignored, as git would commit it. */
  tree: string;
  stagedTree: string;
  files: SavedFile[];
  /** Only where the file system ignores case: the files that it spelt otherwise than git, and how. */
  spellings?: [path: RawPath, onDisk: RawPath][];
  /** Where `tree` differs from the baseline. */
  edited: RawPath[];
  /** Entries marked assume-unchanged or skip-worktree, whose edits git does not show. */
  flagged: IndexEntry[];
  ignored: RawPath[];
  /** Folders that held nothing but ignored files, or nothing at all. */
  bareFolders: RawPath[];
  /** The `.git` of each repository that lay among the files. */
  innerRepositories: RawPath[];
  /** The content of `info/exclude`. */
  exclude: string | null;
  submodules: Submodule[];
  emptySubmodules: EmptySubmodule[];
}

export interface Submodule {
  path: RawPath;
  /** Relative to its root, so that a repository can be moved before it is recovered. */
  gitDir: string;
  commonDir: string;
  checkpoint: Checkpoint;
}

interface CheckpointOptions {
  id: string;
  allowDirty: boolean;
  /** Count all that differs from this commit as the agent's work. */
  baseline?: string;
}

export function takeCheckpoint(worktree: Worktree, options: CheckpointOptions): Checkpoint {
  const { id, allowDirty } = options;
  const refs = readRefs(worktree);
  if (refs.head === null) throw noFirstCommit(worktree);
  const baseline = options.baseline === undefined ? refs.head : resolveBaseline(worktree, options.baseline);
  const rewinds = options.baseline !== undefined && (baseline !== refs.head || !allowDirty);
  const status = preflight(worktree, { allowDirty: allowDirty || rewinds });

  const storage = storageOf(worktree, id);
  mkdirSync(storage.run, { recursive: true });
  const { stored, gitlinks, ...saved } = saveFiles(worktree, id, status, rewinds ? baseline : null);
  const checkpoint: Checkpoint = {
    ...saved,
    id,
    baseline,
    refs: {
      ...refs,
      head: baseline,
      tips: { ...refs.tips, ...(refs.branch && { [refs.branch]: baseline }) },
    },
    edited: pathsBetween(worktree, baseline, saved.tree),
    spellings: ignoresCase(worktree.root)
      ? [
          ...findRespelled(
            worktree.root,
            saved.files.map(({ path }) => path),
          ),
        ]
      : undefined,
    ignored: status.ignored,
    bareFolders: listFoldersWithoutFiles(worktree, id, status.ignored),
    innerRepositories: listInnerRepositories(worktree, saved.files),
    exclude: readExclude(worktree),
    submodules: gitlinks.map((path) => checkpointSubmodule(worktree, path, id)),
  };
  pin(worktree, checkpoint, stored);
  for (const name of ['.', ...readdirSync(storage.run)]) flush(join(storage.run, name));
  return checkpoint;
}

/** Removes a checkpoint, with those of its submodules. */
export function dropCheckpoint(worktree: Worktree, { id, submodules }: Checkpoint): void {
  for (const submodule of submodules) {
    const { root, gitDir, commonDir } = openSubmodule(worktree, submodule);
    // Its repository outlives its folder, and git needs some folder to run in.
    const folder = isFolder(worktree.root, submodule.path) ? root : gitDir;
    if (existsSync(gitDir)) dropCheckpoint(new Worktree(folder, gitDir, commonDir), submodule.checkpoint);
  }
  removeRecord(worktree, id);
}

/** Removes the ref and the files that hold a checkpoint in this working tree alone. */
export function removeRecord(worktree: Worktree, id: string): void {
  const storage = storageOf(worktree, id);
  deleteRefs(worktree, [storage.pin]);
  rmSync(storage.run, { recursive: true, force: true });
}

/** A commit on the baseline that holds the person's uncommitted edits. */
export function commitEditsBefore(worktree: Worktree, { tree, baseline }: Checkpoint): string {
  return commitTree(worktree, tree, [baseline], 'Uncommitted edits from before the run\n');
}

export function openSubmodule(parent: Worktree, { path, gitDir, commonDir }: Submodule): Worktree {
  const root = join(parent.root, toText(path));
  return new Worktree(root, resolve(root, gitDir), resolve(root, commonDir));
}

function resolveBaseline(worktree: Worktree, name: string): string {
  const commit = commitOf(worktree, name);
  if (commit !== null) return commit;
  throw new GuardError(`The baseline "${name}" is no commit in ${worktree.root}. Name one, or leave it out.`);
}

function checkpointSubmodule(parent: Worktree, path: RawPath, id: string): Submodule {
  const inner = Worktree.open(join(parent.root, toText(path)));
  return {
    path,
    gitDir: relative(inner.root, inner.gitDir),
    commonDir: relative(inner.root, inner.commonDir),
    checkpoint: takeCheckpoint(inner, { id, allowDirty: true }),
  };
}

/** Keeps what a rollback needs from `git gc`, even if the agent deletes a branch or drops a stash. */
function pin(worktree: Worktree, checkpoint: Checkpoint, blobs: readonly string[]): void {
  const { id, baseline, refs, tree, stagedTree } = checkpoint;
  const rows = [
    `040000 tree ${tree}\tfiles\n`,
    `040000 tree ${stagedTree}\tstaged\n`,
    ...Array.from(new Set(blobs), (oid) => `100644 blob ${oid}\t${oid}\n`),
  ];
  const branches = Object.entries(refs.tips).filter(([name]) => name.startsWith('refs/heads/'));
  const parents = new Set([
    baseline,
    ...branches.map(([, oid]) => oid),
    ...refs.stashes.map(({ oid }) => oid),
  ]);
  const holder = worktree.run(['mktree'], { input: rows.join('') });
  updateRefs(worktree, [
    [storageOf(worktree, id).pin, commitTree(worktree, holder, [...parents], 'qgate checkpoint')],
  ]);
}

/** Waits until a file, or the names in a folder, are on the disk. */
export function flush(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
