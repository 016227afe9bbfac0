import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { hasCode } from '../errors.ts';

/** What tells a process from any other that had its id, in this boot or another. Null once it has ended. */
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
