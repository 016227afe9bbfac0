import { setEntries, withScratchIndex } from '../../git/index-file.ts';
import { toRaw } from '../../git/raw-path.ts';
import {
  ABSENT,
  commitTree,
  parseChanges,
  RAW_DIFF,
  type TreeChange,
  type TreeEntry,
} from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { LOCK_FILES } from '../../workspace/pool/prepare.ts';

/** The files that a package manager checks its lock file against. None is a program, as `setup.py` or a Gemfile is. */
const MANIFESTS = [
  'package.json',
  'pnpm-workspace.yaml',
  'composer.json',
  'Pipfile',
  'go.mod',
  'Cargo.toml',
].map((name) => `:(glob)**/${name}`);

/** The changes between two commits to files that match these pathspecs. */
export function changesAmong(worktree: Worktree, from: string, to: string, pathspecs: readonly string[]) {
  const env = { GIT_LITERAL_PATHSPECS: undefined };
  return parseChanges(worktree.fields(['diff-tree', ...RAW_DIFF, from, to, '--', ...pathspecs], { env }));
}

/**
 * The commit on which `workspace.setup` can install a change's dependencies without running any of its scripts:
 * `head` with the change's lock files and manifests, and nothing else of it. Null if no lock file changes.
 */
export function dependencyCommit(worktree: Worktree, head: string, merged: string): string | null {
  const locks = changesAmong(worktree, head, merged, LOCK_FILES);
  if (locks.length === 0) return null;
  const manifests = changesAmong(worktree, head, merged, MANIFESTS).map((change) =>
    change.path.endsWith('.json') && change.kind !== 'deleted' ? withOldScripts(worktree, change) : change,
  );
  return withScratchIndex(null, (index) => {
    worktree.run(['read-tree', head], { index });
    setEntries(worktree, [...locks, ...manifests], index);
    return commitTree(worktree, worktree.run(['write-tree'], { index }), [head], 'qgate: dependencies\n');
  });
}

/** An install runs some of a manifest's `scripts`, and the setup command may name any other. */
function withOldScripts(worktree: Worktree, { path, mode, oid, oldOid, kind }: TreeChange): TreeEntry {
  const read = (blob: string) =>
    JSON.parse(new TextDecoder().decode(worktree.bytes(['cat-file', 'blob', blob])));
  try {
    const manifest = { ...read(oid), scripts: kind === 'added' ? undefined : read(oldOid).scripts };
    const input = toRaw(JSON.stringify(manifest, null, 2));
    return { path, mode, oid: worktree.run(['hash-object', '-w', '--stdin'], { input }) };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // A file that is not JSON, such as a test's fixture, names no dependency.
    return { path, mode: kind === 'added' ? ABSENT : mode, oid: oldOid };
  }
}
