import { stripVTControlCharacters } from 'node:util';

const EXCERPT_LINES = 40;
const EXCERPT_CHARACTERS = 4000;

/** Text that cannot move a terminal's cursor, retitle its window or reorder its line. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '');
}

/** The last lines of a command's output, as a terminal would have left them, without the padding. */
export function usefulEnd(output: string): string {
  const lines = visibleLines(output.slice(-8 * EXCERPT_CHARACTERS));
  return Array.from(lines.slice(-EXCERPT_LINES).join('\n')).slice(-EXCERPT_CHARACTERS).join('');
}

/** The lines that a terminal would have left, less the blank ones. */
export function visibleLines(output: string): string[] {
  return output
    .split('\n')
    .map((line) => plainText(line.trimEnd().split('\r').at(-1) ?? '').trimEnd())
    .filter((line) => line !== '');
}

/** Shortens a text in the middle, since some tools give the cause of an error first and others last. */
export function withoutMiddle(text: string, mostCharacters: number): string {
  if (text.length <= mostCharacters) return text;
  const half = Math.floor((mostCharacters - 1) / 2);
  const head = text.slice(0, half).replace(/[\ud800-\udbff]$/, '');
  const tail = text.slice(text.length - half).replace(/^[\udc00-\udfff]/, '');
  // Whole lines read better, as long as keeping to them loses little.
  const [headEnd, tailStart] = [head.lastIndexOf('\n') + 1, tail.indexOf('\n')];
  return `${headEnd > half / 2 ? head.slice(0, headEnd) : head}…${tailStart >= 0 && tailStart < half / 2 ? tail.slice(tailStart) : tail}`;
}
