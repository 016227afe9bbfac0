import { join } from 'node:path';
import type { GateConfig } from '../../config/config.ts';
import { PROJECT_FILE } from '../../config/locate.ts';
import type { Issue } from '../../decision/decision.ts';
import {
  baselineOf,
  type Measurements,
  pastOn,
  rememberMeasurements,
  tightenBaselines,
} from '../../gates/baseline/baselines.ts';
import { saveSnapshot, treeOfFiles } from '../../git/save-snapshot.ts';
import type { TreeState } from '../../git/tree-state.ts';
import { Worktree } from '../../git/worktree.ts';
import { skippedCheck } from '../../pipeline/check-command.ts';
import { combine } from '../../pipeline/evidence.ts';
import { autofix } from '../../pipeline/fixers.ts';
import {
  type Judged,
  NO_GATES,
  notChecked,
  type ProjectGate,
  prepareGates,
  reasonNotToCheck,
  runUntilStable,
} from '../../pipeline/stages/gates.ts';
import { checkIntegrity } from '../../pipeline/stages/integrity.ts';
import { startTreeOf } from '../../workspace/tree-manifest.ts';
import type { HookJob } from './hook-job.ts';
import type { TurnState } from './turn-state.ts';

/** Runs a project's gates for a hook, which never commits or rolls back, and fixes only what it has saved. */
export async function gateTurn(
  job: HookJob,
  turn: TurnState,
  before: TreeState | null,
): Promise<Pick<Judged, 'findings' | 'reading'>> {
  const { project, config } = job;
  const wanted = config.gates.filter(({ hook }) => hook);
  const obstacle = obstacleTo(job, wanted.length);
  if (obstacle) return { findings: notChecked(config.gates, obstacle), reading: before };

  const { root } = project;
  let snapshot: string | undefined;
  const fixAfterSaving = (top: string) => (gate: ProjectGate) => {
    snapshot ??= saveSnapshot(top, job.id);
    return autofix(job, gate);
  };
  const fixes = root !== null && config.mode === 'enforce' ? { autofix: fixAfterSaving(root) } : {};
  const gates = prepareGates(job, wanted);
  const { findings, measurements, reading } = await runUntilStable(job, gates, {
    reading: before,
    fixes,
    pastOf: ({ name }) => baselineOf(job, name, turn.startedAtMs),
  });
  const issues = job.signal?.aborted ? [] : weakenedIn(job, turn, gates, measurements);
  tightenBaselines(job, measurements);
  const checks = config.gates
    .filter(({ hook }) => !hook)
    .map(({ name }) => skippedCheck(name, 'was not run (hook: false)'));
  const notes = snapshot ? [`An autofix ran. The files as they were before it: git diff ${snapshot}`] : [];
  return { findings: combine(findings, { issues, checks, notes }), reading };
}

function weakenedIn(
  job: HookJob,
  turn: TurnState,
  gates: readonly ProjectGate[],
  measurements: Measurements,
): Issue[] {
  const { root, folder } = job.project;
  if (root === null || job.config.integrity === 'off') return [];
  const worktree = Worktree.open(root);
  const [fromTree, toTree] = [startTreeOf(worktree, folder, turn), treeOfFiles(worktree)];
  const pastOf = (gate: GateConfig) => pastOn(job, gate, fromTree, turn.startedAtMs);
  const issues =
    fromTree === null ? [] : checkIntegrity(job, { fromTree, toTree, gates, pastOf, measurements });
  // The next turn starts from here.
  rememberMeasurements(job, gates, measurements, toTree);
  return issues;
}

function obstacleTo(job: HookJob, gateCount: number): string | null {
  const { project, config } = job;
  if (project.trust === 'untrusted') return `${join(project.folder, PROJECT_FILE)} is not trusted`;
  if (gateCount > 0) return reasonNotToCheck(job);
  return config.gates.length > 0 ? 'every gate has hook: false' : NO_GATES;
}
