import { join } from 'node:path';
import { PROJECT_FILE } from '../../config/locate.ts';
import { saveSnapshot } from '../../guard/save-snapshot.ts';
import { skippedCheck } from '../check-command.ts';
import { combine, type Findings } from '../findings.ts';
import { autofix } from '../fixes.ts';
import {
  judgeGates,
  NO_GATES,
  notChecked,
  type ProjectGate,
  prepareGates,
  reasonNotToCheck,
} from '../judge-gates.ts';
import type { HookJob } from './hook-job.ts';

/** Runs a project's gates for a hook, which never commits or rolls back, and fixes only what it has saved. */
export async function gateTurn(job: HookJob): Promise<Findings> {
  const { project, config } = job;
  const wanted = config.gates.filter(({ hook }) => hook);
  const obstacle = obstacleTo(job, wanted.length);
  if (obstacle) return notChecked(config.gates, obstacle);

  const { root } = project;
  let snapshot: string | undefined;
  const fixAfterSaving = (top: string) => (gate: ProjectGate) => {
    snapshot ??= saveSnapshot(top, job.id);
    return autofix(job, gate);
  };
  const fixes = root !== null && config.mode === 'enforce' ? { autofix: fixAfterSaving(root) } : {};
  return combine(await judgeGates(job, prepareGates(job, wanted), { fixes }), {
    checks: config.gates
      .filter(({ hook }) => !hook)
      .map(({ name }) => skippedCheck(name, 'was not run (hook: false)')),
    notes: snapshot ? [`An autofix ran. The files as they were before it: git diff ${snapshot}`] : [],
  });
}

function obstacleTo(job: HookJob, gateCount: number): string | null {
  const { project, config } = job;
  if (project.trust === 'untrusted') return `${join(project.folder, PROJECT_FILE)} is not trusted`;
  if (gateCount > 0) return reasonNotToCheck(job);
  return config.gates.length > 0 ? 'every gate has hook: false' : NO_GATES;
}
