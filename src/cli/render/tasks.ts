import type { ApprovalSummary } from '../../decision/approval.ts';
import { type Decision, type NoteCause, OUTCOMES } from '../../decision/decision.ts';
import { describeDuration } from '../../util/time.ts';
import type { Task } from '../../workflows/tasks/parse-tasks.ts';
import type { EarlyStop } from '../../workflows/tasks/run-tasks.ts';
import type { Paint } from '../print.ts';
import { OUTCOME_STYLES } from './decision.ts';
import { count, oneLine } from './text.ts';

const TASK_WIDTH = 36;
const REASON_WIDTH = 48;
const HEADINGS = ['task', 'outcome', 'branch or attempt', 'reason', 'time'];
const OUTCOME_COLUMN = 1;
const NOT_STARTED = 'not started';
/** The characters that take two columns of a terminal. */
const WIDE = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60\p{Emoji_Presentation}]/gu;

interface Row {
  task: Task;
  decision: Decision | undefined;
  request: ApprovalSummary | undefined;
}

export function titleOf({ name, text }: Task): string {
  return oneLine(name ?? text, TASK_WIDTH);
}

export function whereItWent({ branch, attempt }: Decision): string {
  return branch ?? (attempt ? `attempt ${attempt}` : '');
}

export function notesWith(
  { notes, noteCauses }: Decision,
  isWanted: (cause?: NoteCause) => boolean,
): string[] {
  return notes.filter((_, index) => isWanted(noteCauses?.[index]));
}

/** What each task has to tell the person, then the table of them all. */
export function renderTasks(rows: readonly Row[], paint: Paint): string[] {
  const tally = [...OUTCOMES, NOT_STARTED].flatMap((outcome) => {
    const { length } = rows.filter(({ decision }) => (decision?.outcome ?? NOT_STARTED) === outcome);
    return length > 0 ? `${length} ${outcome}` : [];
  });
  return [
    ...rows.flatMap((row) => renderRemarks(row, paint)),
    '',
    ...renderTable(rows, paint),
    '',
    paint(`${count(rows.length, 'task')}: ${tally.join(', ')}.`, 'bold'),
  ];
}

function renderRemarks({ task, decision, request }: Row, paint: Paint): string[] {
  if (!decision) return [];
  const { id, approval } = decision;
  const remarks = [
    // The line that told of the task's end has named its log.
    ...notesWith(decision, (cause) => cause !== 'agent-log'),
    ...(approval === id ? describeRequest(id, request) : []),
  ];
  const lines = remarks.flatMap((remark) => remark.split('\n')).map((line) => paint(`  ${line}`));
  return lines.length > 0 ? ['', paint(titleOf(task), 'bold'), ...lines] : [];
}

function describeRequest(id: string, request: ApprovalSummary | undefined): string[] {
  switch (request?.status) {
    case undefined:
    case 'pending':
    case 'consented':
      return [`It is parked for you: qgate approve ${id}, or qgate reject ${id}`];
    case 'approved':
    case 'rejected':
      return [`It has since been ${request.status}.`];
    case 'replaced':
      return [];
  }
}

function renderTable(rows: readonly Row[], paint: Paint): string[] {
  const cells = rows.map(({ task, decision }) =>
    decision
      ? [
          titleOf(task),
          decision.outcome,
          whereItWent(decision),
          oneLine(decision.reason, REASON_WIDTH),
          describeDuration(decision.durationMs),
        ]
      : [titleOf(task), NOT_STARTED],
  );
  const widthOf = (text = '') => Array.from(text.replace(WIDE, '..')).length;
  const widths = HEADINGS.map((_, column) =>
    Math.max(...[HEADINGS, ...cells].map((row) => widthOf(row[column]))),
  );
  const pad = (row: string[]) =>
    row.map((text, column) =>
      column === row.length - 1 ? text : text + ' '.repeat((widths[column] ?? 0) - widthOf(text)),
    );
  const body = cells.map((row, index) => {
    const decision = rows[index]?.decision;
    const style = decision ? OUTCOME_STYLES[decision.outcome] : 'dim';
    return pad(row)
      .map((text, column) => (column === OUTCOME_COLUMN ? paint(text, style) : paint(text)))
      .join('  ');
  });
  return [paint(pad(HEADINGS).join('  '), 'dim'), ...body];
}

export function describeStop(stop: Exclude<EarlyStop, { cause: 'error' }>, notStarted: number): string {
  const left = notStarted > 0 ? `, with ${count(notStarted, 'task')} not started` : '';
  switch (stop.cause) {
    case 'interrupted':
      return `Interrupted${left}. Add --resume to go on.`;
    case 'out-of-time':
      return `Stopped after ${describeDuration(stop.afterMs)}, as --stop-after asks${left}. Add --resume to go on.`;
    case 'agent-failures':
      return `Stopped, since the agent failed ${stop.count} times in a row${left}. It may have met a rate limit. Add --resume to go on, and to try those again.`;
  }
}
