import { ConfigError, messageOf } from '../errors.ts';
import { plainText } from '../process/plain-text.ts';
import {
  type AnswerDecision,
  type ReviewRequest,
  reviewEach,
  TEXT_LIMIT_MEGABYTES,
  validateRequest,
} from '../workflows/review/review-answer.ts';
import { type OutputOptions, type Paint, painter, printJson, printResult } from './print.ts';
import { nameOfInput, readInput } from './read-input.ts';
import { OUTCOME_STYLES, renderDecision } from './render/decision.ts';
import { oneLine } from './render/text.ts';
import { exitCodeOf, exitCodeOfBatch, withCaller } from './report-decision.ts';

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
  process.exitCode = exitCodeOfBatch(exitCodes);
}

/** Prints the answer on stdout, unaltered if that is a pipe, and the verdict on stderr. */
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

const BATCH_LIMIT_MEGABYTES = 256;

export interface ReviewOptions extends OutputOptions, Partial<ReviewRequest> {
  promptFile?: string;
  answerFile?: string;
  batch?: string;
}

type ReviewRow = ReviewRequest & { inputId?: unknown };

/** What to review. A batch is checked whole first, so that a bad line costs nothing. */
export async function readRows(options: ReviewOptions): Promise<ReviewRow[]> {
  const { batch, session, phase, taskType } = options;
  const shared = { session, phase, taskType, class: options.class };
  if (batch === undefined) {
    if (options.promptFile === '-' && options.answerFile === '-') {
      throw new ConfigError(
        'Only one of the prompt and the answer can come from stdin. Give the other as a file.',
      );
    }
    const prompt = await readPart('prompt', options.prompt, options.promptFile);
    return [{ ...shared, prompt, answer: await readPart('answer', options.answer, options.answerFile) }];
  }

  const lines = (await readInput(batch, BATCH_LIMIT_MEGABYTES)).split(/\r\n?|\n/);
  const rows = lines.flatMap((line, index) => {
    if (line.trim() === '') return [];
    try {
      if (line.trimStart().startsWith('['))
        throw new Error("This is a JSON list: `jq -c '.[]'` makes lines of it");
      const { id = null, prompt, answer } = Object(JSON.parse(line));
      if (typeof id === 'object' && id !== null) throw new Error('The id must be text or a number');
      const row = { ...shared, prompt, answer, inputId: id };
      validateRequest(row);
      return [row];
    } catch (cause) {
      const problem = messageOf(cause).replace(/\.$/, '');
      throw new ConfigError(
        `${nameOfInput(batch)}:${index + 1}: ${problem}. Each line must be {"id", "prompt", "answer"}.`,
        { cause },
      );
    }
  });
  if (rows.length === 0)
    throw new ConfigError(`${nameOfInput(batch)} is empty. Give it a line of JSON for each answer.`);
  return rows;
}

async function readPart(part: 'prompt' | 'answer', text?: string, file?: string): Promise<string> {
  if (file !== undefined) return readInput(file, TEXT_LIMIT_MEGABYTES, { exact: part === 'answer' });
  if (text !== undefined) return text;
  throw new ConfigError(`There is no ${part}. Give --${part} or --${part}-file, or review a --batch.`);
}
