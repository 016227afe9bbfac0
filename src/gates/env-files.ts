import { readdirSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Project } from '../config/locate.ts';
import { type Contents, describeTarget, leadsToFile } from '../git/fingerprint.ts';
import { type RawPath, toRaw } from '../git/raw-path.ts';
import { ENV_FILE_PREFIX } from '../git/scan-index.ts';

/** The `.env*` files at the top of the repository, in the project's folder and in these gates' folders. */
export function findEnvFiles({ root, folder }: Project, gates: readonly { cwd?: string }[]): RawPath[] {
  if (root === null) return [];
  const folders = new Set([root, folder, ...gates.map(({ cwd = '.' }) => resolve(folder, cwd))]);
  return [...folders].flatMap((each) =>
    namesIn(each)
      .filter((name) => name.startsWith(ENV_FILE_PREFIX))
      .sort()
      .map((name) => join(toRaw(relative(root, each)), name))
      // A folder of that name is a Python environment, and reading a pipe would take the secrets out of it.
      .filter((path) => leadsToFile(root, path)),
  );
}

/** A digest of each `.env*` file that a gate may read. The values are secrets, and are never kept. */
export function readEnvFiles(gate: { project: Project; cwd: string }): Contents {
  const { root, folder } = gate.project;
  return new Map(
    findEnvFiles(gate.project, [gate]).map((path) => [path, describeTarget(root ?? folder, path)]),
  );
}

function namesIn(folder: string): RawPath[] {
  try {
    return readdirSync(folder, 'latin1');
  } catch {
    // A gate's folder that is missing is reported when the gate is prepared.
    return [];
  }
}
