import { join, relative } from 'node:path';
import picomatch from 'picomatch';
import { type RawPath, toText } from '../../git/raw-path.ts';
import { queryRecords } from '../../git/run-git.ts';
import type { TreeStatus } from '../../git/status.ts';
import { GITLINK } from '../../git/trees.ts';

export interface NarrowedStatus extends TreeStatus {
  covers: (path: RawPath) => boolean;
  ignored: RawPath[];
}

/**
 * The part of a tree that a gate's `inputs` name, with the ignored files among them.
 * Null if a pattern matches nothing: with a typo in its key, a gate would stay green through any edit.
 */
export async function narrowStatus(
  status: TreeStatus,
  inputs: readonly string[],
  folder: string,
): Promise<NarrowedStatus | null> {
  const { root } = status;
  const fromRoot = (pattern: string) => join(relative(root, folder), pattern).replace(/\/$/, '');
  const included = inputs.filter((input) => !input.startsWith('!')).map(fromRoot);
  const excluded = inputs.filter((input) => input.startsWith('!')).map((input) => fromRoot(input.slice(1)));
  if (included.length === 0 || included.some((pattern) => pattern.split('/')[0] === '..')) return null;

  const bases = included.map((pattern) => picomatch.scan(pattern, { unescape: true }).base || '.');
  const [tracked, ignored] = await Promise.all([
    queryRecords(['ls-files', '-z', '--stage'], root),
    queryRecords(
      ['--literal-pathspecs', 'ls-files', '-z', '-oi', '--exclude-standard', '--', ...bases],
      root,
    ),
  ]);

  const isIncluded = matcher(included);
  const isExcluded = matcher(excluded);
  // Git lists a submodule as one entry, which stands for whatever a pattern may match inside it.
  const submodules = new Set(tracked.filter((entry) => entry.startsWith(GITLINK)).map(pathOf));
  const covers = (path: RawPath) =>
    submodules.has(path) || path.endsWith('/') || (isIncluded(path) && !isExcluded(path));

  const entries = tracked.filter((entry) => covers(pathOf(entry)));
  const uncertain = [...status.uncertain, ...ignored].filter(covers);
  const paths = [...entries.map(pathOf), ...uncertain];
  if (!included.every((pattern) => paths.some(matcher([pattern])))) return null;
  return { ...status, summary: entries.join('\0'), uncertain, covers, ignored: ignored.filter(covers) };
}

/** A pattern that names a folder also names what is in it. */
function matcher(patterns: readonly string[]): (path: RawPath) => boolean {
  const globs = patterns.flatMap((pattern) => (pattern === '.' ? ['**'] : [pattern, `${pattern}/**`]));
  const matches = picomatch(globs, { dot: true });
  return (path) => matches(toText(path));
}

function pathOf(stageEntry: string): RawPath {
  return stageEntry.slice(stageEntry.indexOf('\t') + 1);
}
