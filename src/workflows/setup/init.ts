import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { locateProject, PROJECT_FILE } from '../../config/locate.ts';
import { ConfigError, messageOf } from '../../errors.ts';
import { detectGates, renderConfig } from '../../gates/detect/detect-gates.ts';

export interface InitResult {
  path: string;
  /** False when the file was already there. It is then left alone, and no gates or notes are given. */
  written: boolean;
  gates: { name: string; cmd: string }[];
  /** Sentences for the person: what was left out and why, and what to do before the first check. */
  notes: string[];
}

/** Writes a `qgate.yaml` from the checks that the project already has. */
export function initProject(cwd: string): InitResult {
  const { folder } = locateProject(cwd);
  const existing = join(folder, PROJECT_FILE);
  if (existsSync(existing)) return { path: existing, written: false, gates: [], notes: [] };

  const { path, gates, notes, setup } = choosePlace(folder, realpathSync(cwd));
  try {
    writeFileSync(path, renderConfig({ gates, notes, setup }), { flag: 'wx' });
  } catch (cause) {
    throw new ConfigError(`${path} cannot be written: ${messageOf(cause)}.`, { cause });
  }
  const runnable = gates.filter(({ missing }) => !missing).map(({ name, cmd }) => ({ name, cmd }));
  return { path, written: true, gates: runnable, notes };
}

/** The top of the repository, unless it has no checks and the folder that the person is in does. */
function choosePlace(top: string, here: string) {
  const detectIn = (folder: string) => ({ path: join(folder, PROJECT_FILE), ...detectGates(folder) });
  const atTop = detectIn(top);
  if (atTop.gates.length > 0 || here === top) return atTop;
  const nearby = detectIn(here);
  return nearby.gates.length > 0 ? nearby : atTop;
}
