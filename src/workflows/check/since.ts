import { realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { locateProject, PROJECT_FILE, type Project } from '../../config/locate.ts';
import { type Note, notesOf } from '../../decision/evidence.ts';
import { CHECK_SESSION_PREFIX } from '../../decision/read-request.ts';
import { ConfigError } from '../../errors.ts';
import { digest } from '../../git/fingerprint.ts';
import { toText } from '../../git/raw-path.ts';
import { commitOf, treeOf } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';

/** A project with its configuration as it stood at a ref, and the point at which today's work left that ref. */
export interface Since {
  project: Project;
  tree: string;
  baseCommit: string;
  /** Checks against one base share a session, so that they ask once and remember the answer. */
  session: string;
  notes: Note[];
}

export function locateSince(cwd: string, ref: string): Since {
  const today = locateProject(cwd);
  const { root } = today;
  if (root === null)
    throw new ConfigError(
      `--since needs a git repository, and ${cwd} is in none. Run it in one, or leave --since out.`,
    );
  const worktree = Worktree.open(root);
  const isShallow = worktree.run(['rev-parse', '--is-shallow-repository']) === 'true';
  const cure = isShallow
    ? 'This clone is shallow: run `git fetch --unshallow`, or in GitHub Actions set `fetch-depth: 0`.'
    : 'Check the name, or fetch it.';

  const commit = commitOf(worktree, ref);
  if (commit === null) throw new ConfigError(`"${ref}" names no commit here. ${cure}`);
  // What the ref has gained since the work began is not something that the work removed.
  const base = worktree.ask(['merge-base', commit, 'HEAD']);
  if (base === null) throw new ConfigError(`"${ref}" shares no history with HEAD here. ${cure}`);
  const point = {
    tree: treeOf(worktree, base),
    baseCommit: base,
    session: CHECK_SESSION_PREFIX + digest(worktree.root + base).slice(0, 12),
  };

  // Searched for anew, since today's nearest file may be one that the work added or removed.
  for (let folder = realpathSync(cwd); ; folder = dirname(folder)) {
    const name = `${commit}:${relative(root, join(folder, PROJECT_FILE))}`;
    const text = worktree.ask(['cat-file', 'blob', name]);
    if (text !== null) {
      const personal = today.sources.filter(({ path }) => path !== join(today.folder, PROJECT_FILE));
      const sources = [...personal, { path: `${ref}:${name.slice(commit.length + 1)}`, text: toText(text) }];
      return { project: { root, folder, sources, commit }, ...point, notes: [] };
    }
    if (folder === root) break;
  }
  const hasFile = today.sources.some(({ path }) => path === join(today.folder, PROJECT_FILE));
  return {
    project: today,
    ...point,
    notes: hasFile
      ? notesOf('configuration', `${ref} has no ${PROJECT_FILE}, so the one in the working tree was used.`)
      : [],
  };
}
