import type { Issue } from '../decision/decision.ts';

export function isSameIssue(one: Issue, other: Issue): boolean {
  return one.file === other.file && one.message === other.message;
}
