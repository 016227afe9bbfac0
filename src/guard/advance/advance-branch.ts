import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GuardError } from '../../errors.ts';
import { setEntries } from '../../git/index-file.ts';
import { currentBranch } from '../../git/refs.ts';
import { tryGit } from '../../git/run-git.ts';
import { commitOf, diffTrees, isAncestor } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import { flush } from '../checkpoint/checkpoint.ts';
import { forgetGreenBranches } from '../green-branches.ts';
import { filesUnlike } from './find-overlap.ts';

/** A move of the branch that is checked out to a commit that holds a green branch. It is its own journal. */
export interface Advance {
  /** The id of the decision that makes it. */
  id: string;
  task: string;
  branch: string;
  from: string;
  to: string;
  source: { id: string; branch: string; tip: string };
}

/** A two-way merge, as `git checkout` does: it writes only the paths that differ, and stops at an edited one. */
const CARRY_FILES = '{ git update-index -q --refresh; git read-tree -m -u "$QGATE_FROM" "$QGATE_TO"; }';

/**
 * Git runs this as an alias, in one process that outlives a kill of qgate and that the lock waits for. So the
 * branch and the files part only if git is killed too.
 */
const ADVANCE = `
  printf 'update %s %s %s\\nverify %s\\n' "$QGATE_REF" "$QGATE_TO" "$QGATE_FROM" "$QGATE_SOURCE" |
    git update-ref -m "$QGATE_WHY" --stdin || exit
  ${CARRY_FILES} && : > "$QGATE_CARRIED" && exit
  git update-ref -m 'qgate: the files could not follow' "$QGATE_REF" "$QGATE_FROM" "$QGATE_TO"; exit 1`;

/**
 * With the lock held: moves the branch, if neither it nor the source has moved, and takes the index and the files
 * along. Returns git's words if the branch stays where it was.
 */
export function advanceBranch(worktree: Worktree, advance: Advance): string | null {
  const { folder, journal, carried } = storageOfAdvance(worktree);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${journal}.new`, JSON.stringify(advance), { flush: true });
  renameSync(`${journal}.new`, journal);
  flush(folder);

  const { branch, source } = advance;
  const refusal = runScript(worktree, ADVANCE, advance, {
    QGATE_REF: `refs/heads/${branch}`,
    QGATE_SOURCE: `refs/heads/${source.branch} ${source.tip}`,
    QGATE_WHY: `qgate: merge ${source.branch}`,
    QGATE_CARRIED: carried,
  });
  return finishAdvance(worktree) ? null : (refusal ?? `${branch} was moved back at once`);
}

/** With the lock held: completes the move in the journal, if the branch has made it, and drops the journal. */
export function finishAdvance(worktree: Worktree) {
  const { journal, carried } = storageOfAdvance(worktree);
  if (!existsSync(journal)) return null;
  const advance: Advance = JSON.parse(readFileSync(journal, 'utf8'));
  const { id, task, branch, to, source } = advance;
  const tip = commitOf(worktree, `refs/heads/${branch}`);
  const hasMoved = tip !== null && isAncestor(worktree, to, tip);
  if (hasMoved) {
    if (!existsSync(carried) && tip === to && currentBranch(worktree.root) === branch)
      carryRemainingFiles(worktree, advance);
    forgetGreenBranches(worktree, [source.id]);
  }
  rmSync(journal);
  return hasMoved ? { kind: 'committed' as const, id, task, sha: to, branch } : null;
}

/** Git writes the index last, so the files that it had written before it died would look like a person's edits. */
function carryRemainingFiles(worktree: Worktree, advance: Advance): void {
  const lock = join(worktree.gitDir, 'index.lock');
  const refuse = (cure: string) =>
    new GuardError(
      `A merge into ${advance.branch} was cut short before the files had followed the branch. ${cure}, then run \`qgate recover\`.`,
    );
  if (existsSync(lock)) throw refuse(`Delete ${lock} if no git command runs`);

  const written = diffTrees(worktree, advance.from, advance.to).filter(({ kind }) => kind !== 'deleted');
  const unlike = new Set(filesUnlike(worktree, written));
  setEntries(
    worktree,
    written.filter(({ path }) => !unlike.has(path)),
  );
  const refusal = runScript(worktree, `${CARRY_FILES}; exit`, advance);
  if (refusal !== null) throw refuse(`Git says: ${refusal}. Move that file away`);
}

/** It runs under the person's own settings, such as a sparse checkout. Returns git's words if it fails. */
function runScript({ root }: Worktree, script: string, { from, to }: Advance, variables = {}): string | null {
  const env = { ...variables, QGATE_FROM: from, QGATE_TO: to };
  const { status, stderr } = tryGit(['-c', `alias.qgate-advance=!${script}`, 'qgate-advance'], {
    cwd: root,
    env,
  });
  const words = /^(?:error|fatal): (.*?)\.?$/m.exec(stderr)?.[1];
  return status === 0 ? null : (words ?? 'it gave no reason');
}

function storageOfAdvance({ gitDir }: Worktree) {
  const folder = join(gitDir, 'qgate', 'merge');
  return { folder, journal: join(folder, 'journal.json'), carried: join(folder, 'carried') };
}
