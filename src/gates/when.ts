import { relative } from 'node:path';
import type { GateConfig } from '../config/config.ts';
import type { Project } from '../config/locate.ts';
import type { RawPath } from '../git/raw-path.ts';
import { InputMatch, isExclusion } from './cache/input-patterns.ts';

/**
 * Whether any of these paths makes a gate necessary. A path that ends in a slash stands for all that may lie below it,
 * as in a submodule. A `when` that only excludes takes in every other path of the repository.
 */
export function isTouched(
  { when, project }: Pick<GateConfig, 'when'> & { project: Project },
  paths: readonly RawPath[],
): boolean {
  if (!when) return paths.length > 0;
  const top = InputMatch.of(when, relative(project.root ?? project.folder, project.folder));
  const onlyExcludes = when.every(isExclusion);
  return paths.some((path) => {
    const names = path.split('/').filter(Boolean);
    const { patterns, isDeadEnd } = names.reduce((match, name) => match.descend(name), top);
    if (patterns.some(isExclusion)) return false;
    return onlyExcludes || patterns.length > 0 || (path.endsWith('/') && !isDeadEnd);
  });
}
