import { setEntries, updatePaths, withScratchIndex } from '../../git/index-file.ts';
import { autostashes } from '../../git/operations.ts';
import { parentsOf, type RawPath, statOf, toText } from '../../git/raw-path.ts';
import { updateRefs } from '../../git/refs.ts';
import { commitOf, GITLINK, parseChanges, RAW_DIFF, SYMLINK, type TreeEntry } from '../../git/trees.ts';
import type { Worktree } from '../../git/worktree.ts';
import type { Checkpoint } from '../checkpoint/checkpoint.ts';
import { wouldBeIgnoredAsFolders } from '../checkpoint/ignore-rules.ts';
import { storageOf } from '../storage.ts';
import { listCommitsSince, type RefChanges } from './find-ref-changes.ts';

/** A commit or tag that is about to lose its name. */
interface Tip {
  /** For the person: "the branch topic". */
  label: string;
  oid: string;
}

/** Keeps tips under refs of ours, without the ignored files that were forced into them. Returns notes. */
export function keepHistory(worktree: Worktree, checkpoint: Checkpoint, tips: readonly Tip[]): string[] {
  if (tips.length === 0) return [];
  const commits = listNewCommits(
    worktree,
    checkpoint,
    tips.map(({ oid }) => oid),
  );
  const ignored = findIgnoredFiles(worktree, checkpoint, commits);
  restoreForceAdded(worktree, checkpoint, ignored);
  const rewritten = rewriteWithout(worktree, ignored.length > 0 ? commits : [], ignored);

  const { keptRefs } = storageOf(worktree, checkpoint.id);
  const kept = tips.map(({ label, oid }) => ({
    label,
    ref: `${keptRefs}/${oid.slice(0, 12)}`,
    oid: (rewritten.size > 0 && rewritten.get(commitOf(worktree, oid) ?? oid)) || oid,
  }));
  updateRefs(worktree, [...new Map(kept.map(({ ref, oid }) => [ref, oid]))]);
  return kept.map(({ label, ref }) => `${label} is kept as ${ref}.`);
}

/** What would lose its name if these changes were undone and HEAD were put at `destination`. */
export function tipsAtRisk(
  worktree: Worktree,
  { now, moved, pushed }: RefChanges,
  destination: string | null,
): Tip[] {
  const detachedAt = now.branch === null && now.head !== destination ? now.head : null;
  return [
    ...moved.flatMap(({ name, to }) => (to === null ? [] : [tipOfRef(name, to)])),
    ...(detachedAt === null ? [] : [{ label: 'The detached HEAD', oid: detachedAt }]),
    ...pushed.map(({ oid, message }) => ({ label: `The stash ${JSON.stringify(toText(message))}`, oid })),
    // In older versions of git, `gc` does not spare one.
    ...autostashes(worktree)
      .filter((oid) => commitOf(worktree, oid))
      .map((oid) => ({ label: 'The autostash', oid })),
  ];
}

function tipOfRef(name: string, oid: string): Tip {
  const kind = name.startsWith('refs/tags/') ? 'tag' : 'branch';
  return { label: `The ${kind} ${toText(name).replace(/^refs\/\w+\//, '')}, as the run left it,`, oid };
}

/** The commits behind these tips that were not there at the start, parents first. */
export function listNewCommits(worktree: Worktree, { refs }: Checkpoint, tips: readonly string[]) {
  // What was only fetched is not the agent's.
  return listCommitsSince(worktree, refs, tips, ['--topo-order', '--reverse', '--not', '--remotes']);
}

/** The files that these commits add although they were ignored at the start, each as first committed. */
export function findIgnoredFiles(worktree: Worktree, checkpoint: Checkpoint, commits: readonly string[]) {
  if (commits.length === 0) return [];
  const args = ['diff-tree', '--stdin', '--no-commit-id', '--root', '-m', '--diff-filter=A', ...RAW_DIFF];
  const known = new Set(checkpoint.files.map(({ path }) => path));
  const added = parseChanges(worktree.fields(args, { input: `${commits.join('\n')}\n` }))
    .filter(({ path, mode }) => !known.has(path) && mode !== GITLINK)
    .reverse();
  if (added.length === 0) return [];
  const { ignoreRules } = storageOf(worktree, checkpoint.id);
  const entries = new Map<RawPath, TreeEntry>(added.map((entry) => [entry.path, entry]));
  const links = added.filter(({ mode }) => mode === SYMLINK).map(({ path }) => path);
  return withScratchIndex(null, (index) => {
    setEntries(worktree, added, index);
    const ignored = worktree.fields(['ls-files', '-z', '--cached', '--ignored', '-X', ignoreRules], {
      index,
    });
    return [...new Set([...ignored, ...wouldBeIgnoredAsFolders(worktree, links)])].flatMap(
      (path) => entries.get(path) ?? [],
    );
  });
}

/** Git deletes a force-added file on leaving its branch, and the commit then holds the only copy. */
function restoreForceAdded(worktree: Worktree, checkpoint: Checkpoint, ignored: readonly TreeEntry[]): void {
  const wasThere = new Set(checkpoint.ignored);
  const missing = ignored
    .filter(({ path }) => wasThere.has(path) || parentsOf(path).some((folder) => wasThere.has(`${folder}/`)))
    .filter(({ path }) => !statOf(worktree.root, path));
  if (missing.length === 0) return;
  withScratchIndex(null, (index) => {
    setEntries(worktree, missing, index);
    worktree.run(['checkout-index', '--all'], { index });
  });
}

/** Copies these commits without the files, and maps each one that changed to its copy. */
function rewriteWithout(worktree: Worktree, commits: readonly string[], files: readonly TreeEntry[]) {
  const rewritten = new Map<string, string>();
  for (const commit of commits) {
    const tree = withScratchIndex(null, (index) => {
      worktree.run(['read-tree', commit], { index });
      updatePaths(
        worktree,
        ['--force-remove'],
        files.map(({ path }) => path),
        index,
      );
      return worktree.run(['write-tree'], { index });
    });
    const [header = '', ...message] = worktree.run(['cat-file', 'commit', commit]).split('\n\n');
    const newHeader = header
      .replace(/^tree \w+/, `tree ${tree}`)
      .replace(/^parent (\w+)$/gm, (_, parent) => `parent ${rewritten.get(parent) ?? parent}`);
    const input = `${[newHeader, ...message].join('\n\n')}\n`;
    if (newHeader !== header) {
      rewritten.set(commit, worktree.run(['hash-object', '-w', '-t', 'commit', '--stdin'], { input }));
    }
  }
  return rewritten;
}
