import type { Readable } from 'node:stream';
import { parseLine, readLines } from '../../audit/read-audit.ts';
import type { Decision } from '../../decision/decision.ts';
import { messageOf } from '../../errors.ts';
import type { Store } from '../../store/store.ts';

// Small enough that a hook never waits long for its turn to write.
const BATCH_DECISIONS = 500;
const BATCH_BYTES = 4 * 1024 * 1024;

export interface ImportReport {
  added: number;
  /** Decisions that the store had already. */
  known: number;
  skipped: number;
  firstSkipped: { line: number; problem: string } | null;
  /** Why the file could not be read to its end, or is no audit file. */
  failure: string | null;
}

/** Adds the decisions of an audit file to the store. Those before a failure are kept, and repeating it is safe. */
export async function importAudit(store: Store, source: Readable): Promise<ImportReport> {
  const report: ImportReport = { added: 0, known: 0, skipped: 0, firstSkipped: null, failure: null };
  for await (const batch of readBatches(source, report)) {
    const added = await store.decisions.recordAll(batch);
    report.added += added;
    report.known += batch.length - added;
  }
  if (report.skipped > 0 && report.added + report.known === 0)
    report.failure ??= 'no line of it is a decision';
  return report;
}

/** Notes in `report` what it could not read. */
async function* readBatches(source: Readable, report: ImportReport): AsyncGenerator<Decision[]> {
  let batch: Decision[] = [];
  let [line, bytes] = [0, 0];
  try {
    for await (const content of readLines(source)) {
      line++;
      const parsed = parseLine(content);
      if (parsed === null) continue;
      if ('problem' in parsed) {
        report.skipped++;
        report.firstSkipped ??= { line, problem: parsed.problem };
        continue;
      }
      batch.push(parsed.decision);
      bytes += content.length;
      if (batch.length < BATCH_DECISIONS && bytes < BATCH_BYTES) continue;
      yield batch;
      [batch, bytes] = [[], 0];
    }
  } catch (error) {
    report.failure = `reading stopped after line ${line}: ${messageOf(error)}`;
  }
  yield batch;
}
