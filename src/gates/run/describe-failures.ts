import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { plainText } from '../../process/plain-text.ts';
import { failuresWithin } from '../../reports/report.ts';
import type { Failure } from '../baseline/assess.ts';

const MOST_SHOWN = 20;
const MESSAGE_CHARACTERS = 240;

/** A line for each failing test or finding, with its place and the start of its message. */
export function describeFailures(
  failures: readonly Failure[],
  { root, cwd }: { root: string; cwd: string },
): string {
  // A tool names files from its own folder, which in a workspace is not the agent's.
  const fromRoot = (file: string) =>
    existsSync(resolve(cwd, file)) ? relative(root, resolve(cwd, file)) : file;
  const all = failures.flatMap((failure): Failure[] =>
    'status' in failure ? failuresWithin(failure).map((part) => ({ ...failure, ...part })) : [failure],
  );
  const lines = all.slice(0, MOST_SHOWN).map((failure) => {
    const { file, line, message = '' } = failure;
    const place = file && `${fromRoot(file)}${line ? `:${line}` : ''}`;
    const subject = 'status' in failure ? failure.name : failure.rule;
    const gist = Array.from(message.slice(0, 4 * MESSAGE_CHARACTERS))
      .slice(0, MESSAGE_CHARACTERS)
      .join('');
    return plainText([place, subject, gist].filter(Boolean).join(': ')).replace(/\s+/g, ' ');
  });
  const more = all.length - lines.length;
  return [...lines, ...(more > 0 ? [`and ${more} more`] : [])].join('\n');
}
