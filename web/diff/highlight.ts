import type { RootContent } from 'hast';
import { common, createLowlight } from 'lowlight';
import type { DiffLine } from './read-patch.ts';

/** A grammar can take very long on a minified line, which nobody reads anyway. */
const LONGEST_LINE = 500;

const lowlight = createLowlight(common);

export interface Token {
  text: string;
  /** Its classes, which diff.css colours. */
  style?: string;
}

/** The tokens of each line, without its sign. A line that stays plain is left out. */
export function highlight(path: string, lines: readonly DiffLine[]): Map<DiffLine, Token[]> {
  const tokens = new Map<DiffLine, Token[]>();
  const language = path.split(/[./]/).at(-1) ?? '';
  if (!lowlight.registered(language)) return tokens;
  for (const hunk of splitHunks(lines)) {
    // Each side is read as the code that it is, so that a string or a comment can span lines.
    for (const otherSide of hunk.some(({ kind }) => kind === 'removed')
      ? ['added', 'removed']
      : ['removed']) {
      const side = hunk.filter(({ kind, text }) => kind !== otherSide && text.length <= LONGEST_LINE);
      const code = side.map(({ text }) => text.slice(1)).join('\n');
      const rows = toRows(lowlight.highlight(language, code).children.flatMap((node) => flatten(node)));
      for (const [index, line] of side.entries()) {
        const row = rows[index] ?? [];
        // Colour must never change what a person is shown to approve.
        if (row.map(({ text }) => text).join('') === line.text.slice(1)) tokens.set(line, row);
      }
    }
  }
  return tokens;
}

function splitHunks(lines: readonly DiffLine[]): DiffLine[][] {
  const hunks: DiffLine[][] = [[]];
  for (const line of lines) {
    if (line.kind === 'note') hunks.push([]);
    else hunks.at(-1)?.push(line);
  }
  return hunks;
}

function flatten(node: RootContent, style?: string): Token[] {
  if (node.type === 'text') return [{ text: node.value, style }];
  if (node.type !== 'element') return [];
  const own = [node.properties.className].flat().join(' ');
  return node.children.flatMap((child) => flatten(child, own));
}

function toRows(tokens: readonly Token[]): Token[][] {
  const rows: Token[][] = [[]];
  for (const { text, style } of tokens) {
    for (const [index, part] of text.split('\n').entries()) {
      if (index > 0) rows.push([]);
      if (part) rows.at(-1)?.push({ text: part, style });
    }
  }
  return rows;
}
