import { QGATE_IDENTITY } from './identity.ts';
import { compareKnownTrees, type Difference } from './listings.ts';
import { type RawPath, toRaw } from './raw-path.ts';
import type { Worktree } from './worktree.ts';

export const GITLINK = '160000';
export const SYMLINK = '120000';
export const ABSENT = '000000';

export interface TreeEntry {
  path: RawPath;
  mode: string;
  oid: string;
}

/** How a path differs between two trees, with the mode and object that it has in the second. */
export interface TreeChange extends TreeEntry {
  kind: 'added' | 'modified' | 'deleted';
  oldMode: string;
  oldOid: string;
}

export const RAW_DIFF = ['-r', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=none'];

export const OBJECT_IDS = /^[0-9a-f]{40,64} [0-9a-f]{40,64}$/;

/** A run compares the same two trees at each look at its files, and objects never change. */
const lastDiffs = new WeakMap<Worktree, { pair: string; fields: string[] }>();

export function diffTrees(worktree: Worktree, from: string, to: string): TreeChange[] {
  if (from === to) return [];
  const known = compareKnownTrees(worktree, from, to);
  if (known) return known.map((difference) => toChange(difference, '0'.repeat(from.length)));
  const pair = `${from} ${to}`;
  const last = lastDiffs.get(worktree);
  const fields =
    last?.pair === pair ? last.fields : worktree.fields(['diff-tree', ...RAW_DIFF, from, to, '--']);
  if (OBJECT_IDS.test(pair)) lastDiffs.set(worktree, { pair, fields });
  return parseChanges(fields);
}

function toChange({ path, before, after }: Difference, noOid: string): TreeChange {
  const kind = before && after ? 'modified' : after ? 'added' : 'deleted';
  const { mode: oldMode, oid: oldOid } = before ?? { mode: ABSENT, oid: noOid };
  return { path, kind, oldMode, oldOid, ...(after ?? { mode: ABSENT, oid: noOid }) };
}

export function pathsBetween(worktree: Worktree, from: string, to: string): RawPath[] {
  return diffTrees(worktree, from, to).map(({ path }) => path);
}

export function parseChanges(fields: readonly string[]): TreeChange[] {
  const changes: TreeChange[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [header = '', path = ''] = fields.slice(at, at + 2);
    const [oldMode = '', mode = '', oldOid = '', oid = '', status] = header.slice(1).split(' ');
    const kind = status === 'A' ? 'added' : status === 'D' ? 'deleted' : 'modified';
    changes.push({ path, kind, oldMode, oldOid, mode, oid });
  }
  return changes;
}

/** Whether a submodule stays one, at another commit. */
export function movesLink({ mode, oldMode }: TreeChange): boolean {
  return mode === GITLINK && oldMode === GITLINK;
}

/** A commit of our own: it needs no git identity and is never signed. */
export function commitTree(worktree: Worktree, tree: string, parents: readonly string[], message: string) {
  const args = ['commit-tree', '--no-gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), tree];
  return worktree.run(args, { input: toRaw(message), env: QGATE_IDENTITY });
}

export function treeOf(worktree: Worktree, commit: string): string {
  return worktree.run(['rev-parse', '--verify', `${commit}^{tree}`]);
}

export function commitOf(worktree: Worktree, name: string): string | null {
  return worktree.ask(['rev-parse', '--quiet', '--verify', '--end-of-options', `${name}^{commit}`]);
}

export function isAncestor(worktree: Worktree, ancestor: string, commit: string): boolean {
  return worktree.ask(['merge-base', '--is-ancestor', ancestor, commit]) !== null;
}

/** A diff for people to read. As plumbing, it is untouched by their settings. */
export function patchBetween(
  worktree: Worktree,
  from: string,
  to: string,
  form: '--patch' | '--stat' = '--patch',
): string {
  return worktree
    .bytes(['-c', 'core.quotePath=false', 'diff-tree', '-r', '--find-renames', form, from, to, '--'])
    .toString();
}

/** Git collects a tree that no ref leads to after a while. */
export function hasObject(worktree: Worktree, oid: string): boolean {
  return worktree.ask(['cat-file', '-e', oid]) !== null;
}
