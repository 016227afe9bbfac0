import { ConfigError, GuardError } from '../errors.ts';
import { toRaw, toText } from '../git/raw-path.ts';
import { deleteRefs } from '../git/refs.ts';
import { commitTree } from '../git/trees.ts';
import type { Worktree } from '../git/worktree.ts';

const GREEN = 'refs/qgate/green';
const LONGEST_NAME = 48;
const MOST_NAMESAKES = 100;

/** A branch that an isolated run has made. */
export interface GreenBranch {
  /** The run's. */
  id: string;
  branch: string;
  /** The commit that was judged. The branch may have moved since. */
  commit: string;
  /** The commit that the run started from. */
  start: string;
  task: string | null;
  /** An ISO date. */
  at: string;
  /** Why a person must name it before it is merged. */
  doubt?: string;
}

/** A branch's name for a task, from its first words. */
export function branchNameFor(task: string): string {
  const words = task.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['task'];
  const name = Array.from(words.join('-')).slice(0, LONGEST_NAME + 1);
  return `qgate/${name.length > LONGEST_NAME ? name.join('').replace(/-[^-]*$/, '') : name.join('')}`;
}

/** Throws if no new branch can have this name. */
export function refuseBranchName(worktree: Worktree, name: string): void {
  const ref = `refs/heads/${name}`;
  if (/^-|^(?:HEAD|@)$/.test(name) || worktree.ask(['check-ref-format', ref]) === null)
    throw new ConfigError(`Git allows no branch named ${JSON.stringify(name)}. Give --branch another name.`);
  const rival = rivalOf(name, branchesOf(worktree));
  if (rival !== undefined)
    throw new ConfigError(`There is a branch ${rival} already. Give --branch another name.`);
}

/** Creates a branch at a green commit, and returns its name, which gets a number if it is taken. Calling it again does nothing. */
export function createGreenBranch(
  worktree: Worktree,
  { id, branch: wanted, commit, start, task, doubt }: Omit<GreenBranch, 'at'>,
): string {
  const made = listGreenBranches(worktree).find((each) => each.id === id);
  if (made) return made.branch;

  const taken = branchesOf(worktree);
  const numbered = Array.from({ length: MOST_NAMESAKES }, (_, index) =>
    index === 0 ? wanted : `${wanted}-${index + 1}`,
  );
  // Another process may take a name between the look and the update, so a few are tried.
  for (const branch of [
    ...numbered.filter((name) => rivalOf(name, taken) === undefined).slice(0, 3),
    `qgate-${id}`,
  ]) {
    const details = JSON.stringify({ branch, start, task, at: new Date().toISOString(), doubt });
    const mark = commitTree(worktree, `${commit}^{tree}`, [commit], `qgate green ${id}\n\n${details}\n`);
    const input = toRaw(`create refs/heads/${branch} ${commit}\ncreate ${GREEN}/${id} ${mark}\n`);
    if (worktree.ask(['update-ref', '-m', `qgate: run ${id}`, '--stdin'], { input }) !== null) return branch;
  }
  throw new GuardError(`Git would not create a branch for the commit ${commit}.`);
}

/** Oldest first. A branch is listed until `forgetGreenBranches` is called, even if it has been merged or deleted. */
export function listGreenBranches(worktree: Worktree): GreenBranch[] {
  return worktree
    .lines(['for-each-ref', '--format=%(refname:lstrip=3) %(parent) %(contents:body)', GREEN])
    .flatMap((row) => {
      const [, id, commit, details] = /^(\S+) (\w+) (\{.*\})$/s.exec(toText(row)) ?? [];
      return details ? [{ id, commit, ...JSON.parse(details) } as GreenBranch] : [];
    })
    .sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}

export function forgetGreenBranches(worktree: Worktree, ids: readonly string[]): void {
  deleteRefs(
    worktree,
    ids.map((id) => `${GREEN}/${id}`),
  );
}

function branchesOf(worktree: Worktree): string[] {
  return worktree.lines(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads']).map(toText);
}

/** Git cannot have both `a` and `a/b`. */
function rivalOf(name: string, branches: readonly string[]): string | undefined {
  return branches.find((other) => `${other}/`.startsWith(`${name}/`) || name.startsWith(`${other}/`));
}
