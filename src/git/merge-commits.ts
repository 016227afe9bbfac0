import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readIndex, updatePaths, withScratchIndex } from './index-file.ts';
import { Worktree } from './worktree.ts';

interface Merge {
  base: string;
  ours: string;
  theirs: string;
  /** What the conflict markers call their side. Without it, their side wins wherever lines conflict. */
  theirName?: string;
}

/** Merges in an empty folder, so that the result is known and no real file is touched. */
export function mergeCommits(worktree: Worktree, { base, ours, theirs, theirName }: Merge) {
  return withScratchIndex(null, (index) => {
    const scratch = new Worktree(join(dirname(index), 'files'), worktree.gitDir, worktree.commonDir);
    mkdirSync(scratch.root);
    scratch.run(['read-tree', ours], { index });
    const env = { [`GITHEAD_${ours}`]: 'HEAD', [`GITHEAD_${theirs}`]: theirName };
    const flags = theirName === undefined ? ['--theirs'] : [];
    const args = [
      '-c',
      'merge.directoryRenames=false',
      'merge-recursive',
      ...flags,
      base,
      '--',
      ours,
      theirs,
    ];
    const isClean = scratch.ask(args, { index, env }) !== null;
    const unmerged = isClean ? [] : readIndex(scratch, index).filter((entry) => entry.unmerged);
    // With no conflict to show for it, the merge itself broke: run it again for git's own words.
    if (!isClean && unmerged.length === 0) scratch.run(args, { index, env });

    const conflicts = [...new Set(unmerged.map(({ path }) => path))];
    updatePaths(scratch, ['--force-remove'], conflicts, index);
    const written = isClean ? [] : scratch.fields(['ls-files', '-z', '--others'], { index });
    updatePaths(scratch, ['--add', '--replace'], written, index);
    return { tree: scratch.run(['write-tree'], { index }), conflicts };
  });
}
