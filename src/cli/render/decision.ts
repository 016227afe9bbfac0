import type { Check, Decision, Issue, Outcome } from '../../decision/decision.ts';
import { briefReason, placeToShow, withoutRepeats } from '../../decision/show-issues.ts';
import { describeDuration } from '../../util/time.ts';
import type { Paint, Style } from '../print.ts';

export const MARKS: Record<Check['status'], { sign: string; style: Style }> = {
  pass: { sign: '✓', style: 'green' },
  fail: { sign: '✗', style: 'red' },
  skip: { sign: '-', style: 'dim' },
};

export const OUTCOME_STYLES: Record<Outcome, Style> = {
  pass: 'green',
  suggest: 'green',
  approval: 'yellow',
  block: 'red',
  released: 'yellow',
  unverified: 'yellow',
};

export function renderDecision(decision: Decision, paint: Paint): string[] {
  const { checks, issues, outcome, enforced, cost, notes } = decision;
  return [
    ...renderChecks(checks, paint),
    ...withoutRepeats(issues).map((issue) => renderIssue(issue, paint)),
    ...(checks.length + issues.length > 0 ? [''] : []),
    `${paint(outcome, OUTCOME_STYLES[outcome], 'bold')}${enforced ? '' : ' (not enforced)'}: ${paint(briefReason(decision))}`,
    ...renderWhereItWent(decision).map((line) => paint(line)),
    ...(cost ? [paint(describeCost(cost), 'dim')] : []),
    ...notes.map((note) => paint(note)),
  ];
}

/** Where the work went, and what the person can do about it. */
function renderWhereItWent({ id, kind, commit, branch, attempt, approval }: Decision): string[] {
  const lines: string[] = [];
  if (commit) lines.push(`Committed as ${commit.slice(0, 10)}${branch ? ` on ${branch}` : ''}.`);
  if (attempt) lines.push(`Rolled back. The change is kept: qgate attempts show ${attempt}`);
  if (attempt && approval === id)
    lines.push(`It is parked for you: qgate approve ${id}, or qgate reject ${id}`);
  if (approval && kind === 'check') lines.push(`To accept it: qgate approve ${approval}`);
  return lines;
}

export function describeCost({ usd, estimated }: NonNullable<Decision['cost']>): string {
  return `The review cost $${usd.toFixed(4)}${estimated ? ', at an estimated price' : ''}.`;
}

export function renderChecks(checks: readonly Check[], paint: Paint): string[] {
  const nameWidth = Math.max(0, ...checks.map(({ name }) => name.length));
  return checks.flatMap((check) => renderCheck(check, nameWidth, paint));
}

function renderCheck(check: Check, nameWidth: number, paint: Paint): string[] {
  const { name, status, reason, cached, durationMs, output, log } = check;
  const { sign, style } = MARKS[status];
  const cost = cached ? 'cached' : durationMs > 0 && describeDuration(durationMs);
  return [
    `${paint(sign, style)} ${paint(name.padEnd(nameWidth), 'bold')}  ${paint(reason)}${cost ? paint(` (${cost})`, 'dim') : ''}`,
    ...(check.excusedTests ? [paint(`  failed before too: ${check.excusedTests.join(', ')}`, 'dim')] : []),
    ...(output ? output.split('\n').map((line) => `  ${paint('│', 'dim')} ${paint(line)}`) : []),
    ...(log ? [paint(`  └ full output: ${log}`, 'dim')] : []),
  ];
}

export function renderIssue(issue: Issue, paint: Paint): string {
  const { severity, message, approved } = issue;
  const place = placeToShow(issue);
  const mark = approved
    ? paint('✓ approved', 'dim')
    : paint(`! ${severity}`, severity === 'minor' ? 'yellow' : 'red');
  return `${mark} ${paint(message)}${paint(place && ` (${place})`, 'dim')}`;
}
