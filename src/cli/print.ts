import { styleText } from 'node:util';
import { plainText } from '../process/plain-text.ts';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Styles text that has been made safe for a terminal. */
export type Paint = (text: string, ...styles: Style[]) => string;

export interface OutputOptions {
  json?: boolean;
}

export function painter(stream: NodeJS.WriteStream): Paint {
  const isColoured = stream.isTTY && !process.env.NO_COLOR && stream.hasColors();
  return (text, ...styles) =>
    styles.reduce(
      (painted, style) => (isColoured ? styleText(style, painted) : painted),
      escapeForActions(plainText(text)),
    );
}

/** Prints a command's result, as JSON or as the lines that `render` makes of it. */
export function printResult<T>(
  value: T,
  { json }: OutputOptions,
  render: (value: T, paint: Paint) => string[],
): void {
  if (json) printJson(value);
  else process.stdout.write(`${render(value, painter(process.stdout)).join('\n')}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${escapeJsonForActions(JSON.stringify(value))}\n`);
}

export function printError(message: string): void {
  const paint = painter(process.stderr);
  process.stderr.write(`${paint('qgate:', 'red', 'bold')} ${paint(message)}\n`);
}

// GitHub's runner obeys a line that starts with `::`, and `##[` anywhere in a line, on stdout or stderr.
// It reads the two apart, so a `stop-commands` on one would not reliably cover the other.

export function isInActions(): boolean {
  return process.env.GITHUB_ACTIONS === 'true';
}

/** Under GitHub Actions, breaks up whatever the runner would take for a workflow command. */
export function escapeForActions(text: string): string {
  if (!isInActions()) return text;
  // The runner's comparison may pass over invisible characters.
  return text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/^([^\S\n]*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [');
}

/** The same JSON value, escaped so that GitHub Actions finds no workflow command in it. */
function escapeJsonForActions(json: string): string {
  return isInActions() ? json.replaceAll('#', '\\u0023') : json;
}
