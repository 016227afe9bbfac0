import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findHeadLogEnd, type HeadLogEnd } from './find-root.ts';
import type { Worktree } from './worktree.ts';

/** How git's commands word an entry for a commit that they made, as opposed to one that they only moved to. */
const MADE_COMMIT =
  /^(?:commit|revert|am)\b|^cherry-pick: (?!fast-forward$)|^[^:]*\((?:pick|reword|edit|squash|fixup|continue|merge)\): |: Merge made by /;
const CHECKOUT = /^checkout: moving from (\S+) to (\S+)$/;

/** One entry in the reflog of HEAD. Each worktree has its own, so it shows where work was done. */
export interface HeadMove {
  commit: string;
  atSeconds: number;
  madeCommit: boolean;
  /** For a checkout: the short names of the branches, or what stood for a detached commit. */
  checkout?: { from: string; to: string };
}

/** Oldest first. Empty if reflogs are turned off. */
export function readHeadLog(worktree: Worktree, gitDir = worktree.gitDir, fromByte = 0): HeadMove[] {
  const file = join(gitDir, 'logs', 'HEAD');
  // Git refuses to show the log while HEAD is on a branch with no commit, so it is asked only for a reftable.
  const args = [
    'log',
    '--walk-reflogs',
    '--no-show-signature',
    '--date=raw',
    '--format=%H %gd%x09%gs',
    'HEAD',
    '--',
  ];
  const rows = existsSync(file)
    ? readFileSync(file, 'latin1').slice(fromByte).replace(/^\w+ /gm, '').split('\n')
    : (worktree
        .ask(args, { env: { GIT_DIR: gitDir } })
        ?.split('\n')
        .reverse() ?? []);
  return rows.flatMap((row) => {
    const [, commit, seconds, subject = ''] = /^(\w+) [^\t]*?(\d+) [+-]\d{4}\}?(?:\t(.*))?$/s.exec(row) ?? [];
    if (!commit) return [];
    const [, from, to] = CHECKOUT.exec(subject) ?? [];
    const checkout = from && to ? { from, to } : undefined;
    return { commit, atSeconds: Number(seconds), madeCommit: MADE_COMMIT.test(subject), checkout };
  });
}

/** The moves since the log ended at some place or, if git has rewritten it meanwhile, since that time. */
export function readHeadLogAfter(worktree: Worktree, { inode, bytes }: HeadLogEnd, atMs: number): HeadMove[] {
  const now = findHeadLogEnd(worktree.root);
  return now?.inode === inode && now.bytes >= bytes
    ? readHeadLog(worktree, worktree.gitDir, bytes)
    : readHeadLog(worktree).filter(({ atSeconds }) => atSeconds >= Math.floor(atMs / 1000));
}

/** The git folders of the repository's other worktrees. */
export function otherGitDirs({ gitDir, commonDir }: Worktree): string[] {
  const linked = join(commonDir, 'worktrees');
  const names = existsSync(linked) ? readdirSync(linked) : [];
  return [commonDir, ...names.map((name) => join(linked, name))].filter((other) => other !== gitDir);
}

export function commitsMadeIn(log: readonly HeadMove[]): Set<string> {
  return new Set(log.filter(({ madeCommit }) => madeCommit).map(({ commit }) => commit));
}

/** A worktree of qgate's pool has this file while nothing works in it. */
export function idleMarkOf(gitDir: string): string {
  return join(gitDir, 'qgate-idle');
}
