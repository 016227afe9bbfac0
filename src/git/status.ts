import type { RawPath } from './raw-path.ts';
import { queryGit } from './run-git.ts';

const STATUS = [
  'status',
  '--porcelain=v2',
  '-z',
  '--branch',
  '--no-ahead-behind',
  '--untracked-files=all',
  '--no-renames',
  '--ignore-submodules=none',
];

/** How many fields stand before the path, for a changed, an unmerged and an untracked entry. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 };

export interface TreeStatus {
  root: string;
  /** Null before the first commit. */
  head: string | null;
  /** HEAD and git's own line for each entry. */
  summary: string;
  /** The paths whose content git's ids do not vouch for. */
  uncertain: RawPath[];
}

/** What differs from HEAD in a working tree, and what git has been told not to look at. */
export async function readStatus(root: string): Promise<TreeStatus> {
  const [entries, index] = await Promise.all([
    queryRecords(STATUS, root),
    queryGit(['ls-files', '-z', '-v'], { cwd: root }),
  ]);
  const changes = entries.filter((entry) => !entry.startsWith('#'));
  const changed = changes.map((entry) =>
    entry.split(' ').slice(FIELDS_BEFORE_PATH[entry.charAt(0)]).join(' '),
  );
  // `S` tags skip-worktree, and lower case assume-unchanged.
  const hidden = Array.from(
    `\0${index.toString('latin1')}`.matchAll(/\0[Sa-z] ([^\0]+)/g),
    ([, path = '']) => path,
  );
  const head =
    entries.find((entry) => /^# branch\.oid \w/.test(entry))?.slice('# branch.oid '.length) ?? null;
  return {
    root,
    head,
    summary: [head ?? 'unborn', ...changes].join('\0'),
    uncertain: [...changed, ...hidden],
  };
}

/** The NUL-separated output of a git command. */
export async function queryRecords(args: readonly string[], root: string): Promise<string[]> {
  return (await queryGit(args, { cwd: root })).toString('latin1').split('\0').slice(0, -1);
}
