import { fallbackIdentity } from '../git/identity.ts';
import { git, tryGit } from '../git/run-git.ts';
import { isDryRun } from '../process/dry-run.ts';

export interface CommitAllResult {
  committed: boolean;
  sha?: string;
  /** Why nothing was committed, outside a dry run. */
  reason?: string;
  dryRun?: true;
}

/**
 * Stages everything and commits it, running the repository's hooks. A hook that rejects throws.
 *
 * @example
 * const { committed, sha } = gitCommitAll('.', 'Refactor the parser');
 */
export function gitCommitAll(
  repo: string = process.cwd(),
  message = 'qgate: automated commit',
): CommitAllResult {
  if (isDryRun()) return { committed: false, dryRun: true };
  git(['add', '--all'], { cwd: repo });
  const staged = tryGit(['diff', '--cached', '--quiet', '--no-relative', '--ignore-submodules=none'], {
    cwd: repo,
  });
  if (staged.status === 0) return { committed: false, reason: 'nothing to commit' };
  git(['commit', '--quiet', '--file=-'], {
    cwd: repo,
    input: message,
    env: fallbackIdentity(repo),
    hooks: true,
  });
  return { committed: true, sha: git(['rev-parse', 'HEAD'], { cwd: repo }) };
}
