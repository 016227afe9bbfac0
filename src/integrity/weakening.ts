import type { Issue } from '../decision/decision.ts';
import { isAccusation } from '../decision/show-issues.ts';

const LONGEST_NAME = 80;

/** Programs and stored decisions know a finding by its id, so a released id never changes. */
export type WeakeningRule =
  | `${'skipped' | 'deleted' | 'stopped' | 'focused'}-test`
  | `${'removed' | 'disabled' | 'loosened'}-assertion`
  | `${'removed' | 'disabled' | 'narrowed'}-command`
  | ('deleted-case' | 'edited-expectation' | 'forced-exit' | 'rigged-run' | 'test-aware-code')
  | ('suppressed-check' | 'loosened-setting' | 'loosened-config' | 'unread-file');

export interface Weakening {
  rule: WeakeningRule;
  /** Major, unless the finding is doubtful: honest work often looks the same. */
  severity?: 'minor';
  file?: string;
  line?: number;
  message: string;
}

/** A name from the change, fit for a message: short, on one line, and in quotes. */
export function quote(name: string): string {
  return JSON.stringify(name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name);
}

/** "The test "a" was", or "The test "a" and 2 more were". */
export function nameTests([first = '', ...rest]: string[], one: string, many: string): string {
  return `The test ${quote(first)} ${rest.length === 0 ? one : `and ${rest.length} more ${many}`}`;
}

/** That a file expects another value is only a sign of what replay may have proved of the same file. */
export function withoutProvenGuesses(issues: readonly Issue[]): Issue[] {
  const proven = new Set(issues.filter(isAccusation).map(({ file }) => file));
  return issues.filter(({ rule, file }) => rule !== 'edited-expectation' || !proven.has(file));
}
