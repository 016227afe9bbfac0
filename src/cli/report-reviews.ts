import { ConfigError } from '../errors.ts';
import { plainText } from '../process/plain-text.ts';
import {
  type AnswerDecision,
  type ReviewRequest,
  TEXT_LIMIT_MEGABYTES,
} from '../workflows/review/review-answer.ts';
import { reviewEach } from '../workflows/review/review-each.ts';
import { type OutputOptions, painter, printJson } from './print.ts';
import { type ContextFiles, readContextFiles } from './read-context.ts';
import { readInput } from './read-input.ts';
import { renderDecision } from './render/decision.ts';
import { exitCodeOf, withCaller } from './report-decision.ts';

export interface ReviewOptions
  extends OutputOptions,
    ContextFiles,
    Partial<Omit<ReviewRequest, keyof ContextFiles>> {
  promptFile?: string;
  answerFile?: string;
  batch?: string;
  jobs?: number;
}

/** Reviews one answer or a batch, prints the result, and sets the exit code. */
export async function reportReviews(options: ReviewOptions): Promise<void> {
  const { promptFile, answerFile, batch, sources = [], history, session, phase, taskType } = options;
  if ([promptFile, answerFile, batch, history, ...sources].filter((path) => path === '-').length > 1)
    throw new ConfigError('Only one of the inputs can come from stdin. Give the others as files.');
  const shared = { session, phase, taskType, class: options.class, ...(await readContextFiles(options)) };
  if (batch !== undefined) return (await import('./report-batch.ts')).reportBatch(batch, shared, options);
  if (options.jobs !== undefined) throw new ConfigError('--jobs is for a --batch. Leave it out.');

  const prompt = await readPart('prompt', options.prompt, promptFile);
  const answer = await readPart('answer', options.answer, answerFile);
  const onDecision = (decision: AnswerDecision) => {
    if (options.json) printJson(decision);
    else printAnswer(decision);
    process.exitCode = exitCodeOf(decision);
  };
  await withCaller((caller) =>
    reviewEach([{ ...shared, prompt, answer }], { ...caller, jobs: 1, onDecision }),
  );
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

async function readPart(part: 'prompt' | 'answer', text?: string, file?: string): Promise<string> {
  if (file !== undefined) return readInput(file, TEXT_LIMIT_MEGABYTES, { exact: part === 'answer' });
  if (text !== undefined) return text;
  throw new ConfigError(`There is no ${part}. Give --${part} or --${part}-file, or review a --batch.`);
}
