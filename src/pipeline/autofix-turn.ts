import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { failedCheck } from '../decision/checks.ts';
import type { Check } from '../decision/decision.ts';
import { messageOf } from '../errors.ts';
import type { ProjectGate } from '../gates/project-gate.ts';
import { onDisk, type RawPath, statOf, toText } from '../git/raw-path.ts';
import { filesAmong, hashAsCommitted, isLarge } from '../git/stand-ins.ts';
import { diffTrees, pathsBetween, type TreeChange } from '../git/trees.ts';
import { isPythonEnvironment, relocate, type TreePair } from '../workspace/pool/copy-ignored.ts';
import { Workspace } from '../workspace/workspace.ts';
import { autofix } from './fixers.ts';
import { inWorkspace } from './in-workspace.ts';
import type { Job } from './job.ts';
import type { Change } from './plan.ts';
import { commitHolding } from './run-on-commit.ts';

/**
 * Runs a gate's `autofixCmd` for a hook. The person may be at work in the same tree, so the command gets a copy in a
 * workspace, and only what it does to the turn's files is brought back.
 */
export async function autofixTurn(
  job: Job,
  { workspace, base }: Pick<Change, 'workspace' | 'base'>,
  gate: ProjectGate,
  isSomeoneElses: (file: string) => boolean,
): Promise<Check> {
  const { worktree } = workspace;
  try {
    const changed = base === null ? [] : pathsBetween(worktree, base, await workspace.tree());
    const own = new Set(changed.filter((path) => !isSomeoneElses(join(worktree.root, toText(path)))));
    if (own.size === 0) return failedCheck(`autofix of ${gate.label}`, 'had no file of this turn to work on');
    // An earlier gate may have rewritten one of them.
    workspace.forget();
    const tree = await workspace.tree();
    return await inWorkspace({ ...job, cwd: worktree.root }, commitHolding(job, tree), async (inner) => {
      const links = lendPythonEnvironment(inner.trees, gate);
      const check = await autofix(inner, { ...gate, cwd: relocate(gate.cwd, inner.trees) });
      for (const link of links) rmSync(link, { force: true });
      // A command that was stopped may have written half a file.
      if (check.cause) return check;
      const copy = new Workspace(inner.trees.root);
      const fixes = diffTrees(copy.worktree, tree, await copy.tree()).filter(({ path }) => own.has(path));
      bringBack(inner.trees, fixes);
      return check;
    });
  } catch (error) {
    return failedCheck(
      `autofix of ${gate.label}`,
      `could not be run: ${messageOf(error).replace(/\.$/, '')}`,
    );
  }
}

/**
 * Without `workspace.setup` a workspace has no Python environment. A fix needs only its tools, and the gates judge the
 * result in the checkout, so a link will do. A package manager would install the workspace through it, and gets none.
 */
function lendPythonEnvironment(trees: TreePair, { cwd, project, autofixCmd }: ProjectGate): string[] {
  if (/\b(?:uv|poetry|pdm|pipenv|hatch|pip3?|make)\b/.test(`${autofixCmd}`)) return [];
  const candidates = [cwd, project.folder].flatMap((folder) => [join(folder, '.venv'), join(folder, 'venv')]);
  return candidates.filter(isPythonEnvironment).flatMap((own) => {
    const link = relocate(own, trees);
    if (existsSync(link)) return [];
    symlinkSync(own, link);
    return link;
  });
}

/** Replaces each file that is still as the fix found it. One that was edited meanwhile is left, for the gates to judge. */
function bringBack({ checkout, root }: TreePair, fixes: readonly TreeChange[]): void {
  const paths = fixes.map(({ path }) => path);
  const present = filesAmong(checkout, paths).filter((file) => !isLarge(file));
  const read = (top: string, path: RawPath) => readFileSync(onDisk(top, path));
  const seen = new Map(present.map(({ path }) => [path, read(checkout, path)]));
  const oids = new Map(hashAsCommitted(checkout, present));

  for (const { path, oldOid, kind, mode, oldMode } of fixes) {
    if (oids.get(path) !== oldOid || !(kind === 'deleted' || mode.startsWith('100'))) continue;
    const fixed = kind === 'deleted' ? undefined : read(root, path);
    // Git took a moment to answer, so the file is looked at once more just before it is written.
    const stats = statOf(checkout, path);
    if (!stats?.isFile() || !seen.get(path)?.equals(read(checkout, path))) continue;
    const file = onDisk(checkout, path);
    if (fixed === undefined) rmSync(file);
    else writeFileSync(file, fixed);
    if (fixed && mode !== oldMode)
      chmodSync(file, mode === '100755' ? stats.mode | 0o111 : stats.mode & ~0o111);
  }
}
