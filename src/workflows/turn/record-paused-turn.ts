import { notChecked } from '../../decision/evidence.ts';
import { newId } from '../../decision/new-id.ts';
import { openBreaks } from '../../gates/baseline/open-breaks.ts';
import { hasIgnoredChanged } from '../../gates/cache/project-fingerprint.ts';
import { projectKey } from '../../git/project-key.ts';
import { conclude } from '../../pipeline/conclude.ts';
import { coverChange } from '../../pipeline/covering-gates.ts';
import { type Plan, planFor, selectGates } from '../../pipeline/plan.ts';
import { startTreeOf } from '../../workspace/start-tree.ts';
import { trustedCopies } from '../setup/trusted-projects.ts';
import { fingerprintOf, type HookJob } from './hook-job.ts';
import type { TurnState } from './turn-state.ts';

/** Records that a turn changed a project while its hooks were paused. No gate runs, and no one is sent back. */
export async function recordPausedTurn(job: HookJob, turn: TurnState): Promise<void> {
  if (job.project.root !== null) await keepBase(job, job.project.root, turn);
  const evidence = notChecked('the hooks were paused', job.config.gates);
  // The same stop may record a decision for another project.
  await conclude({ ...job, id: newId() }, evidence, {
    kind: 'hook',
    session: job.session,
    texts: turn.asked,
  });
}

/** The turn may have broken any gate. Until each has passed, only what failed before the turn counts as old. */
async function keepBase(job: HookJob, root: string, turn: TurnState): Promise<void> {
  const { store, project, config } = job;
  const { start, manifests, startedAtMs, lastTested } = turn;
  const workspace = job.workspaceAt(root);
  const base = startTreeOf(store, workspace.worktree, project.folder, manifests, startedAtMs);
  if (base === null) return;
  const plan: Plan = {
    ...planFor(job, selectGates(config.gates, true).wanted),
    covering: { chooseText: (folder) => trustedCopies(store).get(projectKey(root, folder)) },
    isForHook: true,
  };
  const { gates } = await coverChange(job, { workspace, base }, plan);
  const isEnvironmentChanged =
    !config.gates.some(({ inputs }) => inputs) &&
    hasIgnoredChanged(start[project.folder], await fingerprintOf(job));
  openBreaks(
    store,
    { root, base: lastTested?.[root] ?? base, startedAtMs, isEnvironmentChanged },
    new Map(gates.map((gate) => [gate, []])),
  );
}
