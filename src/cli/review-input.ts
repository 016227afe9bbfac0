import { ConfigError, messageOf } from '../errors.ts';
import {
  type ReviewRequest,
  TEXT_LIMIT_MEGABYTES,
  validateRequest,
} from '../workflows/review/review-answer.ts';
import type { OutputOptions } from './print.ts';
import { nameOfInput, readInput } from './read-input.ts';

const BATCH_LIMIT_MEGABYTES = 256;

export interface ReviewOptions extends OutputOptions, Partial<ReviewRequest> {
  promptFile?: string;
  answerFile?: string;
  batch?: string;
}

export type Row = ReviewRequest & { inputId?: unknown };

/** What to review. A batch is checked whole first, so that a bad line costs nothing. */
export async function readRows(options: ReviewOptions): Promise<Row[]> {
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
