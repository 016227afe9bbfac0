import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Worktree } from './worktree.ts';

const remembered = new Map<string, { stamp: string; value: unknown }>();

/**
 * Asks git a question about a working tree, and gives the same answer again until its HEAD moves or a ref of
 * qgate's comes or goes. A page that polls every repository then starts no git while nothing happens.
 */
export function untilRefsMove<T>(root: string, question: string, ask: (worktree: Worktree) => T): T {
  const key = `${root}\0${question}`;
  const stamp = stampOf(Worktree.known(root));
  const known = remembered.get(key);
  if (known?.stamp === stamp) return known.value as T;
  const value = ask(Worktree.open(root));
  remembered.set(key, { stamp, value });
  return value;
}

/** A ref is a file of its own, a line of `packed-refs` or an entry of a reftable. Git replaces the last two whole. */
function stampOf({ gitDir, commonDir }: Worktree): string {
  const read = (...path: string[]) => orNull(() => readFileSync(join(...path), 'utf8'));
  const head = read(gitDir, 'HEAD');
  const [, branch] = /^ref: (.+)/.exec(head ?? '') ?? [];
  const packed = statSync(join(commonDir, 'packed-refs'), { throwIfNoEntry: false });
  return JSON.stringify([
    head,
    branch && read(commonDir, branch),
    [packed?.ino, packed?.mtimeMs, packed?.size],
    [gitDir, commonDir].map((folder) => read(folder, 'reftable', 'tables.list')),
    ['attempts', 'green'].map((name) => orNull(() => readdirSync(join(commonDir, 'refs', 'qgate', name)))),
  ]);
}

function orNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}
