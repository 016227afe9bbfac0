import { decide } from '../../decision/decide.ts';
import type { Decision } from '../../decision/decision.ts';
import { newId } from '../../decision/new-id.ts';
import { findRoot } from '../../git/find-root.ts';
import { recover } from '../../guard/recover.ts';
import { recordDecision } from '../../pipeline/conclude.ts';
import { withStore } from '../../pipeline/job.ts';

/** Finishes a run that was killed or could not roll back, and records how it ended. Null if there was none. */
export function recoverRun(cwd: string): Promise<Decision | null> {
  const startedAtMs = Date.now();
  return withStore(async (store) => {
    const recovery = recover(cwd);
    if (recovery.kind === 'nothing') return null;

    const { id, task } = recovery;
    // A run whose rollback failed has a decision already, and a record is never rewritten.
    const [judged] = await store.decisions.findByPrefix(id).catch(() => []);
    const project = { root: findRoot(cwd), folder: cwd, sources: [] };
    const job = { id: judged ? newId() : id, startedAtMs, store, project };
    const isCommitted = recovery.kind === 'committed';
    const gaps = isCommitted
      ? []
      : [judged ? `the rollback of ${id} had failed` : 'qgate was killed before it had judged the change'];
    const details = isCommitted
      ? { commit: recovery.sha, notes: ['qgate was killed after it had committed the change.'] }
      : { attempt: recovery.attempt?.id ?? null, notes: recovery.notes };
    const ruling = decide({ failures: [], gaps, issues: [] });
    return recordDecision(job, { kind: 'run', ...ruling, enforced: true, session: id, task, ...details });
  });
}
