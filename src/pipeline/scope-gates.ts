import { join, relative } from 'node:path';
import { lastRunOn } from '../gates/baseline/baselines.ts';
import { isClean } from '../gates/baseline/gate-run.ts';
import { findOpenBreak } from '../gates/baseline/open-breaks.ts';
import type { ProjectGate } from '../gates/project-gate.ts';
import { isRoot } from '../git/find-root.ts';
import { isFolder, type RawPath, toText } from '../git/raw-path.ts';
import { readStatus, type TreeStatus } from '../git/status.ts';
import { diffTrees, GITLINK, hasObject, SYMLINK } from '../git/trees.ts';
import { readChanges } from '../integrity/read-changes.ts';
import { readerOfBase } from '../replay/split-change.ts';
import { type GateTrace, traceGate } from '../replay/trace-gate.ts';
import type { Job } from './job.ts';
import type { Change, Plan } from './plan.ts';

/** How much of a gate a change calls for. With neither field, it is all of it. */
export interface GateScope {
  /** Why none of it is needed. */
  needlessReason?: string;
  /** The commit for `$QGATE_BASE`. */
  base?: string;
}

type BasedChange = Change & { base: string };

/** A tree since which a gate has to answer for what has changed. */
type Start = Pick<BasedChange, 'base' | 'startedAtMs' | 'isEnvironmentChanged'>;

/** Works out which of a plan's gates the files call for as they are now, and which may choose their tests. */
export async function scopeGates(
  job: Job,
  change: BasedChange,
  plan: Plan,
): Promise<Map<ProjectGate, GateScope>> {
  const { workspace } = change;
  const { worktree } = workspace;
  const tree = await workspace.tree();
  const read = readerOfBase(worktree, readChanges(worktree, change.base, tree));
  const scopes = new Map<ProjectGate, GateScope>();

  for (const gate of plan.gates.toReversed()) {
    const command = [gate.cmd].flat().join(' ');
    const trace = traceGate({ name: gate.name, command, folder: relative(worktree.root, gate.cwd) }, read);
    const usesBase = namesBase(gate, trace, read);
    // A workspace holds no build output, so a later gate that runs there needs all of it.
    const isBuildForLater =
      'outer' in job && trace.kind === 'build' && [...scopes.values()].some((scope) => !scope.needlessReason);
    const mayBeLess =
      (gate.when !== undefined || usesBase || (plan.isForHook && wasExcused(job, gate, change, tree))) &&
      !isBuildForLater;
    scopes.set(gate, mayBeLess ? await scopeOf(job, change, plan, gate, usesBase) : {});
  }
  return scopes;
}

/** Whether a gate has had its old failures excused on these very files. The cache keeps no such result. */
function wasExcused({ store, config }: Job, gate: ProjectGate, { base }: BasedChange, tree: string): boolean {
  // With `inputs`, a hook cannot tell whether an ignored file has changed.
  if (base !== tree || config.gates.some(({ inputs }) => inputs) || findOpenBreak(store, gate)) return false;
  const run = lastRunOn(store, gate, tree);
  return run !== undefined && !isClean(run);
}

/** Only such a gate is given the base. One that chose its tests unnoticed would be cached as if it had run them all. */
function namesBase(
  { env = [] }: ProjectGate,
  trace: GateTrace,
  read: (path: string) => string | undefined,
): boolean {
  // A Makefile also holds the recipes of other gates, and those of this one are among its commands.
  const scripts = [...trace.scripts].filter((path) => !/makefile$/i.test(path));
  return [...env, ...trace.commands, ...scripts.map(read)].some((text) => text?.includes('QGATE_BASE'));
}

async function scopeOf(
  { store }: Job,
  change: BasedChange,
  { isForHook }: Plan,
  gate: ProjectGate,
  usesBase: boolean,
): Promise<GateScope> {
  const { workspace, lastTested = change.base, rejected = [] } = change;
  const { worktree } = workspace;
  const tree = await workspace.tree();
  // Work that an earlier turn left red or unchecked lies in this change's base, and must not escape the gate.
  const own: Start = { ...change, base: lastTested };
  const openBreak = findOpenBreak(store, gate);
  const starts = openBreak ? [own, openBreak] : [own];
  const isUnknown = ({ base, isEnvironmentChanged }: Start) =>
    isEnvironmentChanged || !hasObject(worktree, base);
  const status = (await workspace.state())?.status;
  if (!status || rejected.length > 0 || starts.some(isUnknown)) return {};

  const unseen = await findDirtyRepositories(status);
  const changed = starts
    .flatMap(({ base }) => diffTrees(worktree, base, tree))
    .map(({ path, mode, oldMode }) => ([mode, oldMode].some(mayLeadToFiles) ? `${path}/` : path));
  const { isTouched } = await import('../gates/when.ts');
  if (!isTouched(gate, [...changed, ...unseen]))
    return { needlessReason: gate.when ? 'no path under its `when` changed' : 'no file changed' };
  if (!usesBase) return {};

  const { base, startedAtMs } = isForHook && openBreak?.root === worktree.root ? openBreak : own;
  const { commitForBase } = await import('../git/commit-for-base.ts');
  return { base: change.baseCommit ?? commitForBase(worktree, { base, tree, startedAtMs }) };
}

function mayLeadToFiles(mode: string): boolean {
  return mode === GITLINK || mode === SYMLINK;
}

/** The repositories inside this one whose files its tree does not vouch for, each ending in a slash. */
export async function findDirtyRepositories({ root, uncertain }: TreeStatus): Promise<RawPath[]> {
  const found: RawPath[] = [];
  for (const path of uncertain) {
    // Git lists a repository that it does not track with a slash.
    if (path.endsWith('/')) found.push(path);
    else if (isFolder(root, path) && (await isDirty(join(root, toText(path))))) found.push(`${path}/`);
  }
  return found;
}

async function isDirty(folder: string): Promise<boolean> {
  if (!isRoot(folder)) return false;
  const status = await readStatus(folder).catch(() => null);
  return !status || status.changes.size > 0 || (await findDirtyRepositories(status)).length > 0;
}
