import type { Decision } from '../../decision/decision.ts';
import { NO_EVIDENCE, notChecked, notesOf } from '../../decision/evidence.ts';
import { newId } from '../../decision/new-id.ts';
import { findRoot } from '../../git/find-root.ts';
import { recover } from '../../guard/recover.ts';
import { conclude } from '../../pipeline/conclude.ts';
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
          }
        : {
            evidence: { ...notChecked(gap), notes: notesOf('kept', ...recovery.notes) },
            attempt: recovery.attempt?.id,
          };
    const apply = async () => ({ ...applied, isFinal: true });
    return conclude(job, applied.evidence, { kind: 'run', session: id, subject: { task }, apply });
  });
}
