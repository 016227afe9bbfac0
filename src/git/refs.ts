import { existsSync } from 'node:fs';
import { idleMarkOf, otherGitDirs } from './head-log.ts';
import { tryGit } from './run-git.ts';
import { commitOf } from './trees.ts';
import type { Worktree } from './worktree.ts';

export interface Stash {
  oid: string;
  message: string;
}

export interface Refs {
  /** The full name of the branch that is checked out; null when HEAD is detached. */
  branch: string | null;
  /** Null on a branch with no commit. */
  head: string | null;
  /** Branches and tags, by full name. */
  tips: Record<string, string>;
  /** Branches that other worktrees have checked out. */
  elsewhere: string[];
  /** Whether the repository has other worktrees in use. A journal of 0.1.0 does not say. */
  isShared?: boolean;
  /** Oldest first. */
  stashes: Stash[];
}

export function readRefs(worktree: Worktree): Refs {
  const branch = worktree.ask(['symbolic-ref', '--quiet', 'HEAD']);
  const format = '--format=%(refname) %(objectname) %(symref) %(if)%(worktreepath)%(then)used%(end)';
  const rows = worktree.lines(['for-each-ref', format, 'refs/heads', 'refs/tags', 'refs/stash']);
  const tips: Refs['tips'] = {};
  const elsewhere: string[] = [];
  let stashes: Stash[] = [];
  for (const [name = '', oid = '', target, used] of rows.map((row) => row.split(' '))) {
    if (name === 'refs/stash') stashes = readStashes(worktree);
    else if (!target) tips[name] = oid;
    if (used && name !== branch) elsewhere.push(name);
  }
  const head = (branch && tips[branch]) ?? commitOf(worktree, 'HEAD');
  const isShared = otherGitDirs(worktree).some((gitDir) => !existsSync(idleMarkOf(gitDir)));
  return { branch, head, tips, elsewhere, isShared, stashes };
}

/** Sets refs in one transaction; null deletes one. */
export function updateRefs(worktree: Worktree, updates: readonly [string, string | null][], why = 'qgate') {
  if (updates.length === 0) return;
  const lines = updates.map(([name, oid]) => (oid ? `update ${name} ${oid}\n` : `delete ${name}\n`));
  worktree.run(['update-ref', '--no-deref', '-m', why, '--stdin'], { input: lines.join('') });
}

export function deleteRefs(worktree: Worktree, names: readonly string[]): void {
  updateRefs(
    worktree,
    Array.from(new Set(names), (name) => [name, null]),
  );
}

export function refsUnder(worktree: Worktree, prefix: string): string[] {
  return worktree.lines(['for-each-ref', '--format=%(refname)', prefix]);
}

/** Whether no branch, tag or remote leads to a commit, nor any of these other tips. */
export function isUnnamed(worktree: Worktree, commit: string, others: readonly string[] = []): boolean {
  const names = ['--branches', '--tags', '--remotes', ...others];
  return worktree.run(['rev-list', '-1', '--ignore-missing', commit, '--not', ...names, '--']) !== '';
}

function readStashes(worktree: Worktree): Stash[] {
  const args = ['log', '--walk-reflogs', '--no-show-signature', '-z', '--format=%H%n%gs', 'refs/stash'];
  return worktree
    .fields([...args, '--'])
    .map((record) => {
      const [oid = '', message = ''] = record.split('\n');
      return { oid, message };
    })
    .reverse();
}

/** The short name of the branch that is checked out, if one is and git can say. */
export function currentBranch(root: string): string | undefined {
  const { status, stdout } = tryGit(['symbolic-ref', '--quiet', 'HEAD'], { cwd: root });
  return status === 0
    ? stdout
        .toString()
        .trim()
        .replace(/^refs\/heads\//, '')
    : undefined;
}
