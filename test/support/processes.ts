import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, vi } from 'vitest';

/** Only a test that fails waits this long. It is under the test's own limit, so the failure says what was awaited. */
const PATIENCE = { timeout: 45_000, interval: 10 };

/** Reads a value again and again until the matcher that follows accepts it. */
export const eventually = (read) => expect.poll(read, { ...PATIENCE, interval: 50 });

/** Waits for a command to write a line to a file, as a sign that it has come that far. */
export function waitForLine(path: string) {
  return vi.waitFor(() => {
    const text = readFileSync(path, 'utf8');
    expect(text).toMatch(/\n$/);
    return text.trim();
  }, PATIENCE);
}

/** Waits for a process to be gone. A zombie counts: nothing may be reaping orphans here. */
export function waitForExit(pid: string) {
  return vi.waitFor(() => expect(stateOf(pid)).toMatch(/^(Z.*)?$/s), PATIENCE);
}

// A small Linux image has no `ps`, and macOS has no /proc.
function stateOf(pid: string) {
  if (process.platform !== 'linux')
    return spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString().trim();
  return existsSync(`/proc/${pid}`) ? readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/^.*\) /s, '') : '';
}
