import type { GateConfig } from '../../config/config.ts';
import type { Project } from '../../config/locate.ts';
import { type Contents, describeTarget, digestContents } from '../../git/fingerprint.ts';
import { type RawPath, statOf } from '../../git/raw-path.ts';
import type { TreeState } from '../../git/tree-state.ts';
import { findEnvFiles } from '../env-files.ts';

/** A tree's fingerprint never holds two NULs in a row. */
const SEPARATOR = '\0\0';

/**
 * A tree's fingerprint, extended by the files that git does not show and gates are known to read: `.env*`, and
 * what `inputs` name. Without such files it is the tree's own, which is also what version 0.1.0 stored.
 */
export async function projectFingerprint(
  { status, fingerprint }: TreeState,
  project: Project,
  gates: readonly GateConfig[],
): Promise<string> {
  const { root, changes, trackedEnvFiles } = status;
  const patternLists = gates.flatMap(({ inputs }) => (inputs ? [inputs] : []));
  const unseen: Contents =
    patternLists.length > 0
      ? await (await import('./read-inputs.ts')).readUnseenInputs(status, project.folder, patternLists)
      : new Map();
  const isShownByGit = (path: RawPath) =>
    (trackedEnvFiles.includes(path) || changes.has(path)) && !statOf(root, path)?.isSymbolicLink();
  for (const path of findEnvFiles(project, gates))
    if (!isShownByGit(path)) unseen.set(path, describeTarget(root, path));
  return unseen.size > 0 ? fingerprint + SEPARATOR + digestContents(unseen) : fingerprint;
}

/** Whether two projects' fingerprints agree in all that git shows. */
export function isSameTree(one: string | null, other: string | null): boolean {
  return one?.split(SEPARATOR)[0] === other?.split(SEPARATOR)[0];
}

/** Whether the files that git does not show are known to differ between two of a project's fingerprints. */
export function hasIgnoredChanged(before: string | null | undefined, now: string | null): boolean {
  return Boolean(before && now) && before?.split(SEPARATOR)[1] !== now?.split(SEPARATOR)[1];
}
