import { basename } from 'node:path';
import { combine, type Evidence, notChecked } from '../../decision/evidence.ts';
import { isTouched } from '../../gates/when.ts';
import { describePaths } from '../../git/raw-path.ts';
import { diffTrees, pathsBetween } from '../../git/trees.ts';
import { Worktree } from '../../git/worktree.ts';
import { evaluate } from '../../pipeline/evaluate.ts';
import { inWorkspace, type WorkspaceJob } from '../../pipeline/in-workspace.ts';
import type { Job } from '../../pipeline/job.ts';
import { type Change, planForTask } from '../../pipeline/plan.ts';
import { listIgnored } from '../../workspace/pool/copy-ignored.ts';
import { findLeak } from '../../workspace/pool/isolate.ts';
import { NODE_LOCK_FILES } from '../../workspace/pool/prepare.ts';
import { WorkspaceError } from '../../workspace/pool/slots.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { gatesToMeasure, measureBase } from '../run/measure-base.ts';
import { changesAmong, dependencyCommit } from './dependency-commit.ts';

/** A commit on top of a branch's tip. */
interface Candidate extends Pick<Change, 'task' | 'approved'> {
  head: string;
  commit: string;
  /** Whether a person has named the branch although it is in doubt. Only then may a test pass on a rerun. */
  mayBeFlaky: boolean;
}

export interface Evaluated {
  evidence: Evidence;
  /** To be called if the branch moves, since only then has the change fixed anything. */
  onKept?: () => void;
}

class TrialWorkspace extends Workspace {
  onKept: (() => void) | undefined;

  override whenKept(action: () => void): void {
    this.onKept = action;
  }
}

/** Measures the tip in a workspace, and then judges the commit on top of it. Throws if the tip itself has no workspace. */
export async function evaluateMerge(outer: Job, candidate: Candidate): Promise<Evaluated> {
  const { head, commit } = candidate;
  const checkout = Worktree.open(outer.cwd);
  const hasSetup = outer.config.workspace?.setup !== undefined;
  const dependencies = hasSetup ? dependencyCommit(checkout, head, commit) : null;

  const first = await inWorkspace(outer, head, async (job) => {
    const stale = hasSetup ? null : findStaleCopies(job, checkout, candidate);
    if (stale) return { evidence: notChecked(stale, job.config.gates) };
    const workspace = new Workspace(job.project.root);
    const base = await workspace.tree();
    const changed = pathsBetween(checkout, head, commit);
    const gates = (await gatesToMeasure(job, planForTask(job))).filter((gate) => isTouched(gate, changed));
    const measured = await measureBase(job, workspace, gates);
    const judge = (inner: WorkspaceJob) => evaluateHere(inner, candidate, { base, measured });
    // What the gates built from the tip must not pass for the change's, and a workspace that is taken again is cleared.
    return dependencies === null && measured.size === 0 ? judge(job) : { judge };
  });
  if ('evidence' in first) return first;

  return inWorkspace(outer, dependencies ?? head, first.judge).catch((error) => {
    if (dependencies === null || !(error instanceof WorkspaceError)) throw error;
    const gap = `the current branch's scripts could not install the change's dependencies; if the change brings scripts for that, read them and merge it with git`;
    const evidence = notChecked(gap, outer.config.gates);
    return { evidence: { ...evidence, notes: [{ cause: 'configuration', text: error.message }] } };
  });
}

/** With no setup command, the gates would run on packages other than those that the change asks for. */
function findStaleCopies({ trees }: WorkspaceJob, checkout: Worktree, { head, commit }: Candidate) {
  const locks = changesAmong(checkout, head, commit, NODE_LOCK_FILES).map(({ path }) => path);
  const isStale =
    locks.length > 0 && listIgnored(trees.root).some((path) => basename(path) === 'node_modules');
  return isStale
    ? `the change alters ${describePaths(locks)}, and nothing installs its dependencies; commit a qgate.yaml with workspace.setup, such as \`npm ci\``
    : null;
}

async function evaluateHere(
  job: WorkspaceJob,
  { commit, task, approved, mayBeFlaky }: Candidate,
  start: Pick<Change, 'base' | 'measured'>,
): Promise<Evaluated> {
  const workspace = new TrialWorkspace(job.project.root);
  const { worktree } = workspace;
  // The cleaning comes first, while the tip's ignore rules still protect the copied files.
  worktree.run(['clean', '-ffdq']);
  worktree.run(['checkout', '--quiet', '--force', '--detach', commit]);
  const leak = findLeak(job.trees, job.env ?? {}, []);
  if (leak)
    return {
      evidence: notChecked(`the gates would run your checkout's code, since ${leak}`, job.config.gates),
    };

  const tree = await workspace.tree();
  const plan = { ...planForTask(job), stopAtFirstFailure: true, rerunsFailedTests: mayBeFlaky };
  const evidence = await evaluate(
    job,
    { ...start, workspace, task, approved, startedAtMs: job.startedAtMs },
    plan,
  );
  // The gates have then passed a tree that is not the commit's.
  const rewritten = diffTrees(worktree, tree, await workspace.tree())
    .filter(({ kind }) => kind !== 'added')
    .map(({ path }) => path);
  const gap = `the gates rewrite ${describePaths(rewritten)} once the change is on top; merge the current branch into its branch, and commit what they write`;
  return {
    evidence: combine(evidence, { gaps: rewritten.length > 0 ? [gap] : [] }),
    onKept: workspace.onKept,
  };
}
