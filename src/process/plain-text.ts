import { stripVTControlCharacters } from 'node:util';

const EXCERPT_LINES = 40;
const EXCERPT_CHARACTERS = 4000;

/** Text that cannot move a terminal's cursor, retitle its window or reorder its line. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '');
}

/** The last lines of a command's output, as a terminal would have left them, without the padding. */
export function usefulEnd(output: string): string {
  const lines = output
    .slice(-8 * EXCERPT_CHARACTERS)
    .split('\n')
    .map((line) => plainText(line.trimEnd().split('\r').at(-1) ?? '').trimEnd())
    .filter((line) => line !== '');
  return Array.from(lines.slice(-EXCERPT_LINES).join('\n')).slice(-EXCERPT_CHARACTERS).join('');
}
