import type { Command } from 'commander';
import type { Approval } from '../../decision/approval.ts';
import { describeStanding, inReadingOrder, isFromCheck, unpackChange } from '../../decision/read-request.ts';
import { briefReason } from '../../decision/show-issues.ts';
import { jsonOption, toText } from '../arguments.ts';
import { type OutputOptions, type Paint, printResult } from '../print.ts';
import { renderIssue } from '../render/decision.ts';
import { count, localTime, oneLine } from '../render/text.ts';
import { printDecision, withCaller } from '../report-decision.ts';

type AnswerOptions = OutputOptions & { note?: string };

const loadApprovals = () => import('../../workflows/approvals/approvals.ts');

export function addApprovalCommands(program: Command): void {
  program
    .command('approvals')
    .description('list what waits for your decision, or show one request')
    .argument('[id]', 'a request to show with its answer or diff', toText)
    .option('--all', 'include those already decided')
    .option('--session <id>', 'only this session', toText)
    .addOption(jsonOption())
    .action(list);

  const answerCommand = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .argument('<id>', 'the request, or the start of its id', toText)
      .option('-m, --note <text>', 'your reason, which is kept with the request', toText)
      .addOption(jsonOption());

  answerCommand('approve', 'approve a request; a parked change is checked again and committed').action(
    async (id: string, options: AnswerOptions) => {
      const { approve } = await loadApprovals();
      const result = await withCaller((caller) => approve(id, options.note, caller));
      if ('outcome' in result) printDecision(result, options);
      else
        printResult(result, options, () => [
          result.commit ? `The request ${result.id} ${describeStanding(result)}.` : `Approved ${result.id}.`,
        ]);
    },
  );
  answerCommand('reject', 'reject a request').action(async (id: string, options: AnswerOptions) => {
    const rejected = await (await loadApprovals()).reject(id, options.note);
    printResult(rejected, options, () => [`Rejected ${rejected.id}.`]);
  });
}

async function list(
  id: string | undefined,
  options: OutputOptions & { all?: boolean; session?: string },
): Promise<void> {
  const { listApprovals, showApproval } = await loadApprovals();
  if (id !== undefined) {
    printResult(await showApproval(id), options, (request, paint) => [
      ...renderRequest(request, paint),
      paint(nextStep(request)),
      ...renderTotals(request),
      ...(request.text === null ? [] : ['', paint(request.text)]),
    ]);
    return;
  }
  printResult(await listApprovals(options), options, (requests, paint) =>
    requests.length === 0
      ? [
          options.all
            ? 'There are no requests. qgate opens one when a decision needs a person.'
            : 'Nothing waits for you.',
        ]
      : [
          ...requests.flatMap((request) => renderRequest(request, paint)),
          'Read one with `qgate approvals ID`, then `qgate approve ID` or `qgate reject ID --note WHY`.',
        ],
  );
}

function renderRequest(request: Approval, paint: Paint): string[] {
  const { id, at, status, project, issues, note, failure, commit } = request;
  return [
    `${paint(localTime(at), 'dim')}  ${paint(id, 'bold')}  ${status === 'consented' ? 'approved, not yet applied' : status}  ${paint(describeSubject(request))}`,
    paint(
      `    ${[project, briefReason(request), note && `note: ${note}`].filter(Boolean).join(' · ')}`,
      'dim',
    ),
    ...(failure || commit ? [paint(`    It ${describeStanding(request)}.`, failure ? 'red' : 'dim')] : []),
    ...inReadingOrder(issues).map((issue) => `    ${renderIssue(issue, paint)}`),
    '',
  ];
}

function describeSubject(request: Approval): string {
  const { session, phase, task, attempt, branch } = request;
  if (attempt) return `change${branch ? ` on ${branch}` : ''}: ${oneLine(task ?? '', 80)}`;
  if (isFromCheck(request)) return 'change judged by `qgate check --since`';
  return `session ${session}${phase ? `, ${phase}` : ''}`;
}

function renderTotals(request: Approval): string[] {
  const change = unpackChange(request);
  if (!change) return [];
  const leftOut = change.files.filter(({ patch }) => patch === null).length;
  const rest = leftOut > 0 ? `; the diff below leaves out ${count(leftOut, 'file')}, named at its end` : '';
  return ['', `${count(change.files.length, 'file')}, +${change.added} -${change.removed}${rest}`];
}

function nextStep({ id, status, attempt, project, failure }: Approval): string {
  switch (status) {
    case 'pending':
      return `Answer with \`qgate approve ${id}\` or \`qgate reject ${id} --note WHY\`.${attempt ? ` \`qgate attempts show ${attempt}\` prints the whole change.` : ''}`;
    case 'consented':
      return failure
        ? `In ${project}, run \`qgate approve ${id}\` once the cause is gone, or \`qgate attempts restore ${attempt}\` and commit it yourself.`
        : `To apply it, run \`qgate approve ${id}\` in ${project}.`;
    case 'replaced':
      return 'A later request or run has taken its place. `qgate approvals` lists those that are open.';
    case 'approved':
    case 'rejected':
      return `It is closed. \`qgate log ${id}\` shows the decision that asked.`;
  }
}
