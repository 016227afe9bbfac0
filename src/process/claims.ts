import { newId } from '../decision/new-id.ts';
import { processStartTime } from './process-table.ts';

/** It is kept, since outside Linux it takes a process to find out. */
let ownStartTime: string | null = null;

/** A name for a file that claims a lock. It starts with the id of this process, and is void once that has ended. */
export function newClaim(): string {
  ownStartTime ??= processStartTime(process.pid);
  return `${process.pid}_${ownStartTime}_${newId()}`;
}

export function processOf(claim: string): number {
  return Number.parseInt(claim, 10);
}

export function isAlive(claim: string): boolean {
  const [, pid, startTime] = /^(\d+)_([^_]+)_/.exec(claim) ?? [];
  return startTime !== undefined && processStartTime(Number(pid)) === startTime;
}
