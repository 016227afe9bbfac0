import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { hasCode } from '../errors.ts';

/** The processes that we can see, each with the words of its command line. */
export function listProcesses(): { pid: number; words: string[] }[] {
  if (process.platform === 'linux') {
    const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
    return pids.map((pid) => ({ pid, words: commandLineOf(pid) }));
  }
  const options = { maxBuffer: Number.POSITIVE_INFINITY };
  const { stdout } = spawnSync('/bin/ps', ['-A', '-ww', '-o', 'pid=', '-o', 'args='], options);
  return `${stdout}`.split('\n').map((row) => {
    const [pid, ...words] = row.trim().split(' ');
    return { pid: Number(pid), words };
  });
}

function commandLineOf(pid: number): string[] {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'latin1').split('\0');
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH', 'EACCES', 'EPERM')) return [];
    throw error;
  }
}

/** A process's start time, which tells it from any other that had its id, even in another boot. Null once it has ended. */
export function processStartTime(pid: number): string | null {
  if (process.platform !== 'linux') {
    const env = { LC_ALL: 'C', TZ: 'UTC' };
    const { stdout } = spawnSync('/bin/ps', ['-o', 'state=', '-o', 'lstart=', '-p', `${pid}`], { env });
    const [state, ...started] = `${stdout}`.trim().split(/[\s:]+/);
    return !state || state.startsWith('Z') ? null : started.join('-');
  }
  try {
    // See proc(5): the name in parentheses may hold anything; then come the state and, 19 on, the start time.
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    return fields[0] === 'Z' ? null : `${boot}-${fields[19]}`;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH')) return null;
    throw error;
  }
}
