import { type ChildProcess, spawn } from 'node:child_process';
import { hasCode } from '../errors.ts';
import type { Environment } from './environment.ts';

// Descriptor 3 is a lifeline from us. When we die, even by SIGKILL, it closes and the watcher ends the
// group. The watcher is forked twice, so that a command that waits for all its children does not see it.
const WATCHER = `( (trap '' TERM; read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec 3<&-`;

const running = new Set<ChildProcess>();

interface GroupOptions {
  cwd: string;
  env: Environment;
  stdin: 'ignore' | 'pipe' | 'inherit';
  stderr: 'apart' | 'with-stdout';
}

/** Starts a program as the leader of a process group that cannot outlive us. */
export function startGroup(argv: readonly string[], { cwd, env, stdin, stderr }: GroupOptions): ChildProcess {
  const isApart = stderr === 'apart';
  const leader = spawn('/bin/sh', ['-c', `${WATCHER}; exec "$@"${isApart ? '' : ' 2>&1'}`, 'sh', ...argv], {
    cwd,
    env,
    detached: true,
    stdio: [stdin, 'pipe', isApart ? 'pipe' : 'ignore', 'pipe'],
  });
  running.add(leader);
  return leader;
}

export function signalGroup(leader: ChildProcess, signal: NodeJS.Signals): void {
  if (leader.pid === undefined || !running.has(leader)) return;
  try {
    process.kill(-leader.pid, signal);
  } catch (error) {
    // macOS answers EPERM for a group of zombies.
    if (!hasCode(error, 'ESRCH', 'EPERM')) throw error;
  }
}

/** Kills what is left of a group, and lets go of its streams, which an escaped process may still hold. */
export function endGroup(leader: ChildProcess): void {
  signalGroup(leader, 'SIGKILL');
  running.delete(leader);
  for (const stream of leader.stdio) stream?.destroy();
}

/** Kills every running command at once, so that none writes to a tree that is being rolled back. */
export function killRunningCommands(): void {
  for (const leader of running) signalGroup(leader, 'SIGKILL');
}
