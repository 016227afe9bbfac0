import type { Approval, ApprovalSummary } from './approval.ts';
import { type ChangeDiff, totalOf } from './change-diff.ts';
import type { Issue } from './decision.ts';
import { isHandOver } from './hand-over.ts';
import { withoutRepeats } from './show-issues.ts';

const REPLAY_RULES = ['hidden-failure', 'loosened-check', 'changed-expectation', 'tests-pass-without-change'];

/** How the session that `check --since` makes up for itself starts. */
export const CHECK_SESSION_PREFIX = 'since-';

/** Whether `check --since` asked. Its session is no conversation, so the id tells a person nothing. */
export function isFromCheck({ session }: Pick<Approval, 'session'>): boolean {
  return session.startsWith(CHECK_SESSION_PREFIX);
}

/** Whether an issue was measured by a replay, rather than read from the text of the change. */
export function isProven({ source, rule = '' }: Issue): boolean {
  return source === 'integrity' && REPLAY_RULES.includes(rule);
}

/** The agent's reason for handing over comes first, then what replay proved, and then the rest, without repeats. */
export function inReadingOrder(issues: readonly Issue[]): Issue[] {
  const rank = (issue: Issue) => (isHandOver(issue) ? 0 : isProven(issue) ? 1 : 2);
  return withoutRepeats(issues).toSorted((one, other) => rank(one) - rank(other));
}

/** A change as a request holds it. The text names what it lacks, for those who read nothing else. */
export function packChange({ files }: ChangeDiff): Required<Pick<Approval, 'files'>> & { text: string } {
  const leftOut = files
    .filter(({ patch }) => patch === null)
    .map(({ path, added, removed }) => `[Left out for its size: ${path} (+${added} -${removed})]\n`);
  return {
    text: [...files.map(({ patch }) => patch ?? ''), ...leftOut].join(''),
    files: files.map(({ patch, ...file }) => ({ ...file, patchLength: patch?.length ?? null })),
  };
}

/** Null for an answer, for a closed request, and for one that version 0.1.0 filed. */
export function unpackChange({ text, files }: Approval): ChangeDiff | null {
  if (text === null || files === undefined) return null;
  let end = 0;
  return totalOf(
    files.map(({ patchLength, ...file }) => {
      end += patchLength ?? 0;
      return { ...file, patch: patchLength === null ? null : text.slice(end - patchLength, end) };
    }),
  );
}

/** Where a request stands, in words that follow "The request". */
export function describeStanding({ status, failure, commit, appliedBy }: ApprovalSummary): string {
  switch (status) {
    case 'pending':
      return 'waits for an answer';
    case 'consented':
      return failure
        ? `was approved, but could not be applied: ${failure.reason}`
        : 'was approved, and is not applied yet';
    case 'approved':
      return commit
        ? `was approved, and committed ${appliedBy ? '' : 'by hand '}as ${commit.slice(0, 10)}`
        : 'was approved';
    case 'rejected':
      return 'was rejected';
    case 'replaced':
      return 'was replaced by a later one';
  }
}
