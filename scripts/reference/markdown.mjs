export const GENERATED = '<!-- Written by `npm run docs`. Do not edit this page by hand. -->';

export const code = (text) => `\`${text}\``;

/** Joins the parts of a page, leaving out those that are empty. */
export const page = (...parts) => `${parts.flat(Number.POSITIVE_INFINITY).filter(Boolean).join('\n\n')}\n`;

/** "`a`, `b` or `c`" */
export function alternatives(words) {
  return words
    .map(code)
    .join(', ')
    .replace(/, (?=[^,]*$)/, ' or ');
}

/** What is already in backticks, and then flags, variables, files, JSON and the names of settings. */
const NAMES =
  /`[^`]*`|--[a-z-]+|\$\w+|\{[^}]*\}|\.env\*|\.\/[\w.]*\w|qgate\.yaml|postgres:\/\/|\bonFail: [a-z-]+|\b[a-z]+[A-Z]\w*|\w+_\w+|(?<=^For )[\w-]+(?=:)/g;

/** Makes a sentence of text that was written for a terminal or an editor's tooltip. */
export function sentence(text) {
  return text
    .replace(NAMES, (name) => (name.startsWith('`') ? name : code(name)))
    .replace(/^[a-z]/, (letter) => letter.toUpperCase())
    .replace(/(?<!\.)$/, '.');
}

/** An aligned table, without the columns that no row fills. */
export function table(headings, rows) {
  if (rows.length === 0) return '';
  const columns = headings
    .map((heading, index) => [heading, ...rows.map((row) => (row[index] ?? '').replaceAll('|', '\\|'))])
    .filter(([, ...cells]) => cells.some(Boolean))
    .map(([heading, ...cells]) => {
      const width = Math.max(heading.length, ...cells.map((cell) => cell.length));
      return [heading, '-'.repeat(width), ...cells].map((cell) => cell.padEnd(width));
    });
  return columns[0].map((_, line) => `| ${columns.map((column) => column[line]).join(' | ')} |`).join('\n');
}
