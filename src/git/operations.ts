import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Worktree } from './worktree.ts';

const OPERATIONS = {
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  'rebase-merge': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  sequencer: 'cherry-pick or revert',
  BISECT_START: 'bisect',
};

const STATE =
  /^(MERGE_|BISECT_|rebase-|(CHERRY_PICK|REVERT|REBASE)_HEAD$|(AUTO_MERGE|SQUASH_MSG|sequencer)$)/;
const AUTOSTASHES = ['MERGE_AUTOSTASH', 'rebase-merge/autostash', 'rebase-apply/autostash'];

/** The git command that was left half done, if any. */
export function operationInProgress({ gitDir }: Worktree): string | undefined {
  return Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitDir, file)))?.[1];
}

/** Edits that a half-done operation has put away, outside the stash list. */
export function autostashes({ gitDir }: Worktree): string[] {
  return AUTOSTASHES.map((file) => join(gitDir, file))
    .filter((file) => existsSync(file))
    .map((file) => readFileSync(file, 'utf8').trim());
}

/** Forgets a half-done operation. Unlike `--abort`, this touches no file, branch or index. */
export function forgetOperations({ gitDir }: Worktree): void {
  const names = readdirSync(gitDir).filter((name) => STATE.test(name));
  for (const name of [...names, 'refs/bisect', 'refs/rewritten']) {
    rmSync(join(gitDir, name), { recursive: true, force: true });
  }
}
