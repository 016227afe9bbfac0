import { mkdirSync, readdirSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { qgateHome } from '../../config/home.ts';
import { isAlive, newClaim, processOf } from '../../process/claims.ts';
import type { Environment } from '../../process/environment.ts';

/** A night of many jobs may queue for an hour or more, and giving up wastes what its agent did. */
export const LONGEST_WAIT_MS = 2 * 60 * 60_000;
/** Outside Linux, each look at a holder starts a process. */
const PAUSE_MS = process.platform === 'linux' ? 20 : 200;
/** A waiter that has not renewed its claim for this long, as after Ctrl-Z, holds up nobody behind it. */
const SILENCE_MS = 5000;

export interface LockRequest {
  /** A folder that is the same for every worktree of a repository. */
  repository: string;
  goesFirst: boolean;
  signal?: AbortSignal;
  /** Called once, with the process that is in the way. */
  onWait(pid: number): void;
}

export type Taking =
  /** With `env`, a command that takes the same lock counts as part of its holder. */
  { kind: 'held'; env: Environment; release(): void } | { kind: 'gave-up' | 'interrupted'; pid: number };

/** A file in the folder of locks. Its name is these fields, joined by dots. */
interface LockEntry {
  claim: string;
  lock: string;
  /** Sorts in the order in which waiters are served. */
  place: string;
  state: string;
}

const NOTHING_TO_RELEASE: Taking = { kind: 'held', env: {}, release() {} };

/** Tells apart the places of those who come in the same millisecond. */
let requestCount = 0;

/** Ends the pauses of the waiters in this process. */
const sleepers = new Set<() => void>();

/**
 * Takes the lock on a repository's gates, in the order of arrival, without blocking the event loop. Each contender
 * says that it holds the lock and then looks for others, so two may both step back but never both go on.
 */
export async function takeGateLock({ repository, goesFirst, signal, onWait }: LockRequest): Promise<Taking> {
  const folder = join(qgateHome(), 'gate-locks');
  const startedAtMs = Date.now();
  const claim = newClaim();
  // A hash of the path would serve too, but loading `node:crypto` takes longer than all the rest.
  const { dev, ino } = statSync(repository, { bigint: true, throwIfNoEntry: false }) ?? {};
  const lock = `${dev}-${ino}`;
  const place = `${goesFirst ? 0 : 1}-${startedAtMs}-${process.pid}-${++requestCount}`;
  const fileOf = (state: string) => pathOf(folder, { claim, lock, place, state });
  const inherited = process.env.QGATE_GATE_LOCK?.split(' ') ?? [];
  const look = () => findRivals(folder, { claim, lock, place });

  const tryToHold = () => {
    writeFileSync(fileOf('holds'), '', { mode: 0o600 });
    const rivals = look();
    if (rivals.length > 0) remove(fileOf('holds'));
    return rivals;
  };
  const release = () => {
    remove(fileOf('holds'));
    for (const wake of sleepers) wake();
  };

  let hasWaited = false;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    let rivals = tryToHold();
    if (rivals.some((rival) => inherited.includes(rival.claim))) return NOTHING_TO_RELEASE;
    while (rivals[0]) {
      const pid = processOf((rivals.find(({ state }) => state === 'holds') ?? rivals[0]).claim);
      if (signal?.aborted) return { kind: 'interrupted', pid };
      if (Date.now() - startedAtMs >= LONGEST_WAIT_MS) return { kind: 'gave-up', pid };
      writeFileSync(fileOf('waits'), '', { mode: 0o600 });
      if (!hasWaited) onWait(pid);
      hasWaited = true;
      await pause();
      rivals = look();
      if (rivals.length === 0) rivals = tryToHold();
    }
    return { kind: 'held', env: { QGATE_GATE_LOCK: [...inherited, claim].join(' ') }, release };
  } catch {
    // On a full or read-only disk, gates that may overlap are of more use than none.
    release();
    return NOTHING_TO_RELEASE;
  } finally {
    if (hasWaited) remove(fileOf('waits'));
  }
}

/** Those who hold the same lock, or wait ahead for it. What a dead process has left is removed. */
function findRivals(folder: string, own: Omit<LockEntry, 'state'>): LockEntry[] {
  const entries = readdirSync(folder).map((name): LockEntry => {
    const [claim = '', lock = '', place = '', state = ''] = name.split('.');
    return { claim, lock, place, state };
  });
  return entries.filter((entry) => {
    const { claim, lock, place, state } = entry;
    if (lock !== own.lock || claim === own.claim || (state === 'waits' && place > own.place)) return false;
    const path = pathOf(folder, entry);
    if (!isAlive(claim)) {
      remove(path);
      return false;
    }
    if (state === 'holds') return true;
    return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < SILENCE_MS;
  });
}

function pathOf(folder: string, { claim, lock, place, state }: LockEntry): string {
  return join(folder, [claim, lock, place, state].join('.'));
}

function remove(path: string): void {
  try {
    unlinkSync(path);
  } catch {
    // Another process has removed it, or else it is void once its own has ended.
  }
}

function pause(): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      sleepers.delete(wake);
      resolve();
    };
    const timer = setTimeout(wake, PAUSE_MS);
    sleepers.add(wake);
  });
}
