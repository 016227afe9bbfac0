import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AgentName } from '../config/agent.ts';
import { qgateHome } from '../config/home.ts';

/**
 * Where a program runs as a critic: a folder that holds at most its settings. It is always the same one,
 * as these programs keep a record of each folder they have seen, and it is private, as they read its parents.
 */
export function programFolder(name: AgentName): string {
  const folder = join(qgateHome(), 'agents', name);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Writes a file in a program's folder, whole or not at all, since another critic may be reading it. */
export function placeFile(name: AgentName, file: string, content: string): string {
  const path = join(programFolder(name), file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, content);
  renameSync(`${path}.${process.pid}`, path);
  return path;
}
