// How issues are shown to a person or an agent. Decisions and requests keep every issue, since each is approved,
// rejected and undone on its own. Only what is shown goes by the words of a message.
import type { Decision, Issue } from './decision.ts';

/** Rules that read from the diff or the reports that a test no longer runs. */
const LOST_TEST_RULES = ['skipped-test', 'deleted-test', 'deleted-case', 'stopped-test'];

const TEST_NAME = /\btest "((?:[^"\\]|\\.)*)"/;
const MORE_TESTS = /" and \d+ more /;

/** Whether replay has proved that a change's edits to its checks are what made it green. */
export function isAccusation({ rule, severity }: Issue): boolean {
  return severity === 'major' && (rule === 'hidden-failure' || rule === 'loosened-check');
}

/** One skipped or deleted test is found in up to three ways. Where replay has found it, that issue says it all. */
export function withoutRepeats(issues: readonly Issue[]): Issue[] {
  const proofs = issues.filter(isAccusation);
  return issues.filter((issue) => !proofs.some((proof) => repeats(issue, proof)));
}

function repeats(issue: Issue, proof: Issue): boolean {
  if (!LOST_TEST_RULES.includes(issue.rule ?? '') || MORE_TESTS.test(issue.message)) return false;
  if (issue.file !== proof.file || (proof.approved && !issue.approved)) return false;
  const [name, provenName] = [issue, proof].map(({ message }) => TEST_NAME.exec(message)?.[1]);
  if (provenName === undefined) return false;
  // A report puts a test's groups before its name, and a row of a table has no name.
  return name === provenName || (issue.line === proof.line && provenName.includes(name ?? ''));
}

/** An issue's file and line, or nothing if it has none or its message already gives them. */
export function placeToShow({ message, file, line }: Issue): string {
  if (!file) return '';
  const place = line ? `${file}:${line}` : file;
  return [`(${place})`, `(${place}, `].some((text) => message.includes(text)) ? '' : place;
}

/** A reason that is shown beside its issues need not quote one of them. */
export function briefReason({ reason, issues }: Pick<Decision, 'reason' | 'issues'>): string {
  const quoted = issues.find(
    ({ source, message }) => source === 'integrity' && reason.endsWith(`: ${message}`),
  );
  return quoted ? reason.slice(0, -`: ${quoted.message}`.length) : reason;
}
