import { findJsonSlip } from '../config/find-slip.ts';
import { OUTCOMES, type Outcome, PROMPT_CLASSES, TASK_TYPES } from '../decision/decision.ts';
import { ConfigError, messageOf } from '../errors.ts';
import { toHistory, toSources } from '../review/common-forms.ts';
import { type ReviewRequest, validateRequest } from '../workflows/review/review-answer.ts';
import { watchFields } from '../workflows/review/unknown-fields.ts';
import { nameOfInput, readInput } from './read-input.ts';
import { oneLine } from './render/text.ts';

const LIMIT_MEGABYTES = 256;
const ROW_FIELDS = ['id', 'prompt', 'answer', 'sources', 'history', 'class', 'taskType', 'expected'];

const EXPECTATIONS = [...OUTCOMES, 'good', 'bad'] as const;
export type Expectation = (typeof EXPECTATIONS)[number];

export interface BatchRow extends ReviewRequest {
  inputId: unknown;
  line: number;
  expected?: Expectation;
}

/** What the command line says of every row. */
export type SharedFields = Omit<ReviewRequest, 'prompt' | 'answer'>;

/** Whether an outcome is the expected one. A released answer is a block that the loop breaker let through. */
export function isExpected(outcome: Outcome, expected: Expectation): boolean {
  if (expected === 'good') return outcome === 'pass' || outcome === 'suggest';
  if (expected === 'bad' || expected === 'block') return outcome === 'block' || outcome === 'released';
  return outcome === expected;
}

/** The rows of a batch, and what in them was ignored. All are checked first, so that a bad line costs nothing. */
export async function readBatch(
  path: string,
  shared: SharedFields,
): Promise<{ rows: BatchRow[]; warnings: string[] }> {
  const lines = (await readInput(path, LIMIT_MEGABYTES)).split(/\r\n?|\n/);
  const rows: BatchRow[] = [];
  const warnings = new Map<string, string>();
  let place = '';
  const warnOnce = (key: string, message: string) => {
    if (!warnings.has(key)) warnings.set(key, `${place}: ${message}`);
  };
  const warnOfUnknown = watchFields((message) => warnOnce(message, message));

  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    place = `${nameOfInput(path)}:${index + 1}`;
    try {
      // Trimming also drops the byte-order mark of a second file that was joined to the first.
      const fields = Object(parseLine(line.trim()));
      warnOfUnknown(fields, ROW_FIELDS);
      rows.push({ ...toRow(fields, shared, warnOnce), line: index + 1 });
    } catch (cause) {
      const problem = messageOf(cause).replace(/\.$/, '');
      // A misnamed field is the likely reason for a missing one.
      const hints = [...warnings.values()].filter((warning) => warning.startsWith(`${place}: `));
      const message = `${place}: ${problem}. Each line must be {"id", "prompt", "answer"}.`;
      throw new ConfigError([message, ...hints].join('\n'), { cause });
    }
  }
  if (rows.length === 0)
    throw new ConfigError(`${nameOfInput(path)} is empty. Give it a line of JSON for each answer.`);
  return { rows, warnings: [...warnings.values()] };
}

function parseLine(line: string): unknown {
  if (line.startsWith('[')) throw new Error("This is a JSON list: `jq -c '.[]'` makes lines of it");
  if (line === '{') throw new Error('This object spans several lines: `jq -c .` puts it on one');
  try {
    return JSON.parse(line);
  } catch (cause) {
    const slip = findJsonSlip(line);
    throw slip ? new Error(`This line ${slip.problem}`, { cause }) : cause;
  }
}

function toRow(
  fields: Record<string, unknown>,
  shared: SharedFields,
  warnOnce: (field: string, message: string) => void,
): Omit<BatchRow, 'line'> {
  // Version 0.1.0 ignored these fields, so a batch may use their names for something else, and must still run.
  const ignore = (field: string, allowed: string) =>
    warnOnce(field, `"${field}" is ignored where it is not ${allowed}.`);
  const choice = <Word extends string>(field: string, words: readonly Word[]) => {
    const given = fields[field] ?? '';
    const spelling = typeof given === 'string' && given.trim().toLowerCase().replaceAll('-', '_');
    const word = words.find((each) => each.toLowerCase() === spelling);
    if (word === undefined && given !== '')
      ignore(field, `one of ${words.join(', ')}. Here it is ${oneLine(JSON.stringify(given), 40)}`);
    return word;
  };
  const ownHistory = () => {
    try {
      return toHistory(fields.history || undefined);
    } catch {
      ignore('history', 'a list of {"role", "content"}');
      return [];
    }
  };
  const orShared = <Entry>(own: Entry[], others?: readonly Entry[]) => (own.length > 0 ? own : others);

  const { id = null, prompt, answer } = fields;
  if (typeof id === 'object' && id !== null) throw new Error('The id must be text or a number');
  const request = {
    ...shared,
    prompt,
    answer,
    class: shared.class ?? choice('class', PROMPT_CLASSES),
    taskType: shared.taskType ?? choice('taskType', TASK_TYPES),
    sources: orShared(toSources(fields.sources || undefined), shared.sources),
    history: orShared(ownHistory(), shared.history),
  } as ReviewRequest;
  validateRequest(request);
  return { ...request, inputId: id, expected: choice('expected', EXPECTATIONS) };
}
