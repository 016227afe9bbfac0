import type { Decision } from '../../decision/decision.ts';
import { NO_EVIDENCE, notChecked, notesOf } from '../../decision/evidence.ts';
import { newId } from '../../decision/new-id.ts';
import { findRoot } from '../../git/find-root.ts';
import { Worktree } from '../../git/worktree.ts';
import { type Recovery, recover } from '../../guard/recover.ts';
import { conclude } from '../../pipeline/conclude.ts';
import { type Job, withStore } from '../../pipeline/job.ts';
import type { Store } from '../../store/store.ts';
import { hasUnfinishedRun, holdSlot, slotsOf } from '../../workspace/pool/slots.ts';

/** What it takes to notify of a killed run. Only a job that is about to start another has it. */
type Notifier = Pick<Job, 'config' | 'project' | 'notifyScripts'>;

/** Finishes the runs of a checkout and of its workspaces that were killed or could not roll back. */
export function recoverRuns(cwd: string): Promise<Decision[]> {
  return withStore(async (store) => {
    const { root } = Worktree.open(cwd);
    const elsewhere = await recoverWorkspaces(store, root);
    const own = await recoverRun(store, cwd);
    return own ? [own, ...elsewhere] : elsewhere;
  });
}

/** Nobody else works in a workspace, so a killed run there can be finished without asking. */
export async function recoverWorkspaces(
  store: Store,
  checkout: string,
  notifier?: Notifier,
): Promise<Decision[]> {
  const decisions: Decision[] = [];
  for (const slot of slotsOf(checkout).filter(hasUnfinishedRun)) {
    const held = holdSlot(slot);
    const decision = held && (await recoverRun(store, slot.root, notifier).finally(held.release));
    if (decision) decisions.push(decision);
  }
  return decisions;
}

/** Finishes one working tree's run, and records how it ended. Null if there was none. */
async function recoverRun(store: Store, cwd: string, notifier?: Notifier): Promise<Decision | null> {
  const recovery = recover(cwd);
  return recovery.kind === 'nothing' ? null : recordRecovery(store, cwd, recovery, notifier);
}

export async function recordRecovery(
  store: Store,
  cwd: string,
  recovery: Exclude<Recovery, { kind: 'nothing' }>,
  notifier?: Notifier,
): Promise<Decision> {
  const startedAtMs = Date.now();
  const { id, task } = recovery;
  // A run whose rollback failed has a decision already, and a record is never rewritten.
  const [judged] = await store.decisions.findByPrefix(id).catch(() => []);
  const project = { root: findRoot(cwd), folder: cwd, sources: [] };
  const job = { project, ...notifier, id: judged ? newId() : id, startedAtMs, store };
  const gap = judged
    ? `the rollback of ${id} had failed`
    : 'qgate was killed before it had judged the change';
  const applied =
    recovery.kind === 'committed'
      ? {
          evidence: {
            ...NO_EVIDENCE,
            notes: notesOf('recovered', 'qgate was killed after it had committed the change.'),
          },
          commit: recovery.sha,
          branch: recovery.branch,
        }
      : {
          evidence: { ...notChecked(gap), notes: notesOf('kept', ...recovery.notes) },
          attempt: recovery.attempt?.id,
        };
  const apply = async () => ({ ...applied, isFinal: true });
  return conclude(job, applied.evidence, { kind: 'run', session: id, subject: { task }, apply });
}
