import { basename } from 'node:path';
import { findJsonSlip } from '../config/find-slip.ts';
import { ConfigError, messageOf } from '../errors.ts';
import { toHistory, toSources } from '../review/common-forms.ts';
import type { GivenContext, GivenSource, HistoryMessage } from '../review/context.ts';
import { TEXT_LIMIT_MEGABYTES } from '../workflows/review/review-answer.ts';
import { nameOfInput, readInput } from './read-input.ts';

export interface ContextFiles {
  sources?: string[];
  history?: string;
}

/** What `--sources` and `--history` name. */
export async function readContextFiles({ sources, history }: ContextFiles): Promise<GivenContext> {
  const lists: GivenSource[][] = [];
  for (const path of sources ?? []) lists.push(await readSources(path));
  return { sources: lists.flat(), history: history === undefined ? undefined : await readHistory(history) };
}

/** JSON holds any number of sources. Any other file is one source, named after the file. */
async function readSources(path: string): Promise<GivenSource[]> {
  const text = await readInput(path, TEXT_LIMIT_MEGABYTES);
  if (text.trim() === '')
    throw new ConfigError(`${nameOfInput(path)} is empty. If nothing was retrieved, leave it out.`);
  if (isMeantAsJson(path, text)) return toSources(parseJsonOrLines(path, text));
  return [path === '-' ? text : { id: basename(path), text }];
}

async function readHistory(path: string): Promise<HistoryMessage[]> {
  const text = await readInput(path, TEXT_LIMIT_MEGABYTES);
  if (text.trim() === '') return [];
  if (!isMeantAsJson(path, text)) {
    throw new ConfigError(
      `${nameOfInput(path)} is not JSON. Give the history as a list of {"role", "content"}, or one on each line.`,
    );
  }
  const value = parseJsonOrLines(path, text);
  try {
    return toHistory(value);
  } catch (cause) {
    throw new ConfigError(`${nameOfInput(path)}: ${messageOf(cause)}`, { cause });
  }
}

/** A document may start with a bracket too, as in `[1] Smith` or a Markdown link. */
function isMeantAsJson(path: string, text: string): boolean {
  return /\.(jsonl?|ndjson)$/i.test(path) || /^\s*(\{\s*"|\[\s*(\[\s*)?["{]|\[\s*\]\s*$)/.test(text);
}

/** One JSON value, or a list of the values on its lines. */
function parseJsonOrLines(path: string, text: string): unknown {
  const values: unknown[] = [];
  try {
    return JSON.parse(text);
  } catch (wholeError) {
    for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
      try {
        if (line.trim() !== '') values.push(JSON.parse(line));
      } catch (lineError) {
        const slip = findJsonSlip(text);
        if (slip) throw new ConfigError(`${nameOfInput(path)}:${slip.line}: This line ${slip.problem}.`);
        const [place, cause] = values.length > 0 ? [`:${index + 1}`, lineError] : ['', wholeError];
        throw new ConfigError(
          `${nameOfInput(path)}${place}: ${messageOf(cause).replace(/\s+/g, ' ')}. Give one JSON list, or a JSON value on each line.`,
          { cause },
        );
      }
    }
    return values;
  }
}
