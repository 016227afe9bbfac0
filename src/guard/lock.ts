import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GuardError } from '../errors.ts';
import { parentMarkOf } from '../git/run-git.ts';
import type { Worktree } from '../git/worktree.ts';
import { isAlive, newClaim, processOf } from '../process/claims.ts';
import { listProcesses } from '../process/process-table.ts';

const TRIES = 4;
const GIT_PATIENCE_MS = 30_000;
const LONGEST_PAUSE_MS = 30;

/** Takes a working tree for this process, and returns the function that gives it back. */
export function lockWorktree({ root, gitDir }: Worktree, otherCure = 'give this one --worktree'): () => void {
  const lock = tryLock(join(gitDir, 'qgate', 'lock'));
  if ('unlock' in lock) return lock.unlock;
  throw new GuardError(
    lock.isStraggler
      ? `A git command of an interrupted run (process ${lock.holder}) is still working in ${root}. Wait for it or end it, then try again.`
      : `Another run (process ${lock.holder}) is guarding ${root}. Wait for it to end, or ${otherCure}.`,
  );
}

/** Whether a run holds a working tree now. */
export function isGuarded({ gitDir }: Worktree): boolean {
  return isLocked(join(gitDir, 'qgate', 'lock'));
}

export function isLocked(folder: string): boolean {
  return existsSync(folder) && readdirSync(folder).some(isAlive);
}

/**
 * Takes the lock that a folder stands for, or says which process is in the way. The lock ends with its process.
 * Each contender leaves a claim and then looks for others, so no stale lock is ever broken in a race.
 */
export function tryLock(folder: string): { unlock(): void } | { holder: number; isStraggler: boolean } {
  const claim = newClaim();
  const withdraw = (name: string) => rmSync(join(folder, name), { force: true });
  mkdirSync(folder, { recursive: true });

  for (let tries = 1; ; tries++) {
    writeFileSync(join(folder, claim), '');
    const others = readdirSync(folder).filter((name) => name !== claim);
    const rival = others.find(isAlive);
    if (rival === undefined) {
      const straggler = waitForGitOf(others.map(processOf));
      if (straggler !== undefined) {
        withdraw(claim);
        return { holder: straggler, isStraggler: true };
      }
      others.forEach(withdraw);
      return { unlock: () => withdraw(claim) };
    }
    withdraw(claim);
    if (tries === TRIES) return { holder: processOf(rival), isStraggler: false };
    // Two that came at the same moment have both stepped back.
    pause(Math.random() * LONGEST_PAUSE_MS);
  }
}

/** Git outlives a run that is killed, and may still write. Returns the id of one that would not end. */
function waitForGitOf(deadPids: number[]): number | undefined {
  if (deadPids.length === 0) return undefined;
  const marks = deadPids.map(parentMarkOf);
  const deadline = Date.now() + GIT_PATIENCE_MS;
  for (;;) {
    const straggler = listProcesses().find(({ words }) => marks.some((mark) => words.includes(mark)));
    if (!straggler || Date.now() > deadline) return straggler?.pid;
    pause(LONGEST_PAUSE_MS);
  }
}

function pause(durationMs: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, durationMs);
}
