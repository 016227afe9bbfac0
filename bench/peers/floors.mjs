import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const GIT_ALONE = fileURLToPath(new URL('git-alone.cjs', import.meta.url));

const GIT = ['git', '--no-optional-locks'];
const STATUS = ['status', '--porcelain=v2', '--untracked-files=all', '--no-renames'];
const TRACKED = [...GIT, 'diff-files', '--name-only'];
const UNTRACKED = [...GIT, 'ls-files', '--others', '--exclude-standard'];
const WITH_CACHE = ['-c', 'core.untrackedCache=true', '-c', 'status.showUntrackedFiles=all'];

/** Cases in which Node only starts git. They show how much of a check's time no change to qgate can save. */
export function floorsOf(sandbox, gateNames) {
  const alone = (steps, env) => () =>
    sandbox.run([process.execPath, GIT_ALONE, JSON.stringify(steps)], { env });
  const gates = gateNames.map((name) => [['sh', 'gates.sh', name]]);

  // The untracked cache lives in an index, and a copy leaves the repository's own as it is.
  const copy = { GIT_INDEX_FILE: join(sandbox.top, 'index') };
  const fillCache = () => {
    copyFileSync(join(sandbox.repo, '.git/index'), copy.GIT_INDEX_FILE);
    sandbox.run(['git', ...WITH_CACHE, ...STATUS], { env: copy });
  };

  return {
    'the tracked files': { run: alone([[TRACKED]]) },
    'the whole tree': { run: alone([[[...GIT, ...STATUS]]]) },
    'the same in two processes': { run: alone([[[...GIT, ...STATUS, '--untracked-files=no'], UNTRACKED]]) },
    'the same, untracked cache': {
      before: fillCache,
      run: alone([[[...GIT, ...WITH_CACHE, ...STATUS]]], copy),
    },
    'tree, gates, tree': { run: alone([[[...GIT, ...STATUS]], ...gates, [TRACKED, UNTRACKED]]) },
  };
}
