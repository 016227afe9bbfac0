import type { Issue } from '../decision/decision.ts';
import type { TestResult } from '../reports/report.ts';
import type { FileChange } from './read-changes.ts';

export interface Change {
  files: FileChange[];
  /** From the gates' reports, where both sides are known. */
  tests?: { before: TestResult[]; after: TestResult[] };
}

/** The ways in which a change makes the project's checks easier to pass. */
export function findWeakenings({ tests }: Change): Issue[] {
  const running = new Set(tests?.after.filter(({ status }) => status !== 'skipped').map(({ id }) => id));
  return (tests?.before ?? [])
    .filter(({ id, status }) => (status === 'failed' || status === 'errored') && !running.has(id))
    .map(({ name, file, line }) => ({
      source: 'integrity',
      severity: 'major',
      message: `The failing test "${name}" no longer runs.`,
      file,
      line,
    }));
}
