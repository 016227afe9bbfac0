import { type Note, notesOf } from '../../decision/evidence.ts';
import { hasReported, rememberRuns, reusableRun, tightenBaselines } from '../../gates/baseline/baselines.ts';
import { type Baseline, type GateRun, lacksFile } from '../../gates/baseline/gate-run.ts';
import type { ProjectGate } from '../../gates/project-gate.ts';
import { promisesReport } from '../../gates/run/report-files.ts';
import { listPaths } from '../../git/raw-path.ts';
import { tryGit } from '../../git/run-git.ts';
import { beginGuard, type GuardOptions } from '../../guard/guard.ts';
import { gatesAboveProject } from '../../pipeline/covering-gates.ts';
import type { Job } from '../../pipeline/job.ts';
import { type Plan, planFor } from '../../pipeline/plan.ts';
import { runsOf } from '../../pipeline/stages/base.ts';
import { runProjectGates } from '../../pipeline/stages/gates.ts';
import { GuardedWorkspace } from '../../workspace/guarded-workspace.ts';
import { Workspace } from '../../workspace/workspace.ts';

type GuardSettings = Pick<GuardOptions, 'task' | 'allowDirty'>;

/** What each gate showed on the base, by its label. */
type Measured = Map<string, Baseline>;

export interface MeasuredBase {
  measured: Measured;
  /** Where the files went that were written meanwhile. */
  notes: Note[];
}

/** The gates that must be measured before the agent begins: to excuse their failures, or to tell a fixer that they are old. */
export async function gatesToMeasure(job: Job, plan: Plan): Promise<ProjectGate[]> {
  const { project, store } = job;
  // A package script may write the report without the gate's command saying so.
  const grep = tryGit(['grep', '-qIF', 'QGATE_REPORT', '--', ':!*qgate.yaml', ':!*.md'], {
    cwd: project.root ?? project.folder,
    // Some editors set this for the hooks that they run, and it would turn `:!` into a file name.
    env: { GIT_LITERAL_PATHSPECS: undefined },
  });
  return (await gatesAboveProject(job, plan)).filter(
    (gate) =>
      grep.status === 0 || gate.onFail === 'resume-fix' || promisesReport(gate) || hasReported(store, gate),
  );
}

/** Runs gates on the tree as it stands, unless they have run on exactly this tree lately. */
export async function measureBase(
  job: Job,
  workspace: Workspace,
  gates: readonly ProjectGate[],
): Promise<Measured> {
  const tree = await workspace.tree();
  const measured = recallBase(job, tree, gates);
  const unknown = new Set(gates.map(({ label }) => label).filter((label) => !measured.has(label)));
  if (unknown.size === 0) return measured;

  job.onProgress?.({ type: 'measuring-start' });
  // A workspace holds no build output, so there the gates before them run too.
  const all =
    'outer' in job
      ? await gatesAboveProject(job, planFor(job))
      : gates.filter(({ label }) => unknown.has(label));
  const needed = all.slice(0, all.findLastIndex(({ label }) => unknown.has(label)) + 1);
  const plan = { ...planFor(job), gates: needed, useCache: false };
  const { outcomes } = await runProjectGates(job, { workspace, base: null }, plan);
  const runs = new Map([...runsOf(outcomes)].filter(([{ label }]) => unknown.has(label)));
  // What passes without the change is fixed, whatever becomes of the change.
  tightenBaselines(job.store, runs);
  // What a workspace lacks says nothing of the same tree in the checkout.
  const isTrueAnywhere = ({ tests }: GateRun) => !('outer' in job && tests?.some(lacksFile));
  rememberRuns(job.store, new Map([...runs].filter(([, run]) => isTrueAnywhere(run))), tree);
  for (const [{ label }, run] of runs) measured.set(label, { ...run, tree, isMeasured: true });
  return measured;
}

function recallBase({ store }: Job, tree: string, gates: readonly ProjectGate[]): Measured {
  return new Map(
    gates.flatMap((gate) => {
      const known = reusableRun(store, gate, tree);
      return known ? [[gate.label, known] as const] : [];
    }),
  );
}

/**
 * Measures under a guard of its own, so that the gates leave the tree as it was. A person's edits in that time cannot
 * be told from what the gates write, so both are kept aside and named.
 */
export async function measureUnderGuard(
  job: Job,
  gates: readonly ProjectGate[],
  settings: GuardSettings,
): Promise<MeasuredBase> {
  if (gates.length === 0) return { measured: new Map(), notes: [] };
  // The tasks of a night start from one tree, so all but the first find it measured, and need no guard for it.
  const known = recallBase(job, await new Workspace(job.project.root).tree(), gates);
  if (known.size === gates.length) return { measured: known, notes: [] };
  const guard = beginGuard({ ...settings, repo: job.cwd });
  try {
    const workspace = new GuardedWorkspace(guard);
    const measured = await measureBase(job, workspace, gates);
    const rewritten = guard.changes(guard.startTree, await workspace.tree()).map(({ path }) => path);
    if (rewritten.length === 0) return { measured, notes: workspace.notes() };

    const { attempt, notes } = guard.rollBack({
      reason: 'these files changed while the gates ran on the base',
    });
    const undone = `${listPaths(rewritten)} changed while the gates ran on the base, and that was undone. If the edit was yours, get it back with \`qgate attempts restore ${attempt?.id}\`.`;
    return { measured, notes: [...notesOf('kept', undone, ...notes), ...workspace.notes()] };
  } finally {
    guard.release();
  }
}
