import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { Check, CheckFailure } from '../../decision/decision.ts';
import { plainText, usefulEnd } from '../../process/plain-text.ts';
import { failuresWithin } from '../../reports/report.ts';
import type { Failure } from '../baseline/assess.ts';

const MOST_SHOWN = 20;
const MESSAGE_CHARACTERS = 240;
/** How compilers and linters print a finding: `file:line: message`, with or without a column. */
const PLACED_LINE = /^([^\s:][^:\n]*):(\d+):(?:\d+:)? (.+)$/gm;

interface Folders {
  root: string;
  cwd: string;
}

type Description = Pick<Check, 'output' | 'failures'>;

/** The failing tests and findings of a report, as data and as a line for each. */
export function describeFailures(reported: readonly Failure[], folders: Folders): Description {
  const all = reported.flatMap((failure) =>
    'status' in failure
      ? failuresWithin(failure).map((part) => ({ ...part, subject: failure.name }))
      : [{ ...failure, subject: failure.rule ?? '' }],
  );
  const failures = all.slice(0, MOST_SHOWN).map(({ subject, message, file, line }) => ({
    message: oneLine([subject, gistOf(message)].filter(Boolean).join(': ')),
    ...(file && { file: fromRoot(file, folders) ?? file, line }),
  }));
  const lines = failures.map(({ message, file, line }) =>
    oneLine([file && `${file}${line ? `:${line}` : ''}`, message].filter(Boolean).join(': ')),
  );
  const more = all.length - lines.length;
  return { output: [...lines, ...(more > 0 ? [`and ${more} more`] : [])].join('\n'), failures };
}

/** The end of a command's output, and the failures that it places, for a gate whose report lists none. */
export function describeOutput(whole: string, folders: Folders): Description {
  const output = usefulEnd(whole);
  const failures = [...output.matchAll(PLACED_LINE)].flatMap(
    ([, named = '', line, message = '']): CheckFailure[] => {
      // Other lines have this form too, such as those that start with the time of day.
      const file = fromRoot(named, folders) ?? (/^\S+\.\w+$/.test(named) ? named : undefined);
      return file ? [{ message: gistOf(message), file, line: Number(line) }] : [];
    },
  );
  return { output, ...(failures.length > 0 && { failures: failures.slice(0, MOST_SHOWN) }) };
}

/** A file's path from the project's top, if it exists. A tool names it from the gate's folder, or from the top. */
function fromRoot(file: string, { root, cwd }: Folders): string | undefined {
  const path = [resolve(cwd, file), resolve(root, file)].find((each) => existsSync(each));
  return path && relative(root, path);
}

function gistOf(message: string): string {
  return Array.from(message.slice(0, 4 * MESSAGE_CHARACTERS))
    .slice(0, MESSAGE_CHARACTERS)
    .join('');
}

function oneLine(text: string): string {
  return plainText(text).replace(/\s+/g, ' ');
}
