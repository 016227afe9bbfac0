import { plainText } from '../process/plain-text.ts';
import { reviewEach } from '../workflows/review/review.ts';
import type { AnswerDecision } from '../workflows/review/review-answer.ts';
import { exitCodeOf } from './exit-codes.ts';
import { type Paint, painter, printJson, printResult } from './print.ts';
import { OUTCOME_STYLES, renderDecision } from './render/decision.ts';
import { oneLine } from './render/text.ts';
import { type ReviewOptions, readRows } from './review-input.ts';
import { withCaller } from './with-caller.ts';

/** A batch exits with the first of these that any of its rows earned. */
const EXIT_PRECEDENCE = [1, 4, 3];

export async function reportReviews(options: ReviewOptions): Promise<void> {
  const rows = await readRows(options);
  const exitCodes = new Set<number>();
  await withCaller((caller) =>
    reviewEach(rows, caller, (decision, { inputId }) => {
      exitCodes.add(exitCodeOf(decision));
      if (options.batch !== undefined) printResult({ inputId, ...decision }, options, renderRow);
      else if (options.json) printJson(decision);
      else printAnswer(decision);
    }),
  );
  process.exitCode = EXIT_PRECEDENCE.find((code) => exitCodes.has(code)) ?? 0;
}

/** A pipe gets the text byte for byte. */
function printAnswer(decision: AnswerDecision): void {
  const { stdout, stderr } = process;
  stdout.write(stdout.isTTY ? `${plainText(decision.text).trimEnd()}\n\n` : decision.text);
  const checks = decision.checks.filter(({ status }) => status === 'skip');
  const verdict = renderDecision(
    { ...decision, checks, issues: decision.enforced ? [] : decision.issues },
    painter(stderr),
  );
  const opening = stdout.isTTY || decision.text.endsWith('\n') ? '' : '\n';
  stderr.write(`${opening}${verdict.join('\n')}\n`);
}

function renderRow(
  { inputId, id, outcome, reason }: AnswerDecision & { inputId: unknown },
  paint: Paint,
): string[] {
  return [
    `${paint(oneLine(String(inputId ?? id), 60), 'bold')}  ${paint(outcome, OUTCOME_STYLES[outcome])}: ${paint(reason)}`,
  ];
}
