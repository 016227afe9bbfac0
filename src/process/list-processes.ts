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
